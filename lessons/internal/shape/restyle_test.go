package shape

import "testing"

func TestRestyled(t *testing.T) {
	const (
		maze   = "N:1..9 M:1..9\ngrid N M joined 1=floor 0=wall\nstart 0 0"
		square = "N:1..9 K:0..9\ngrid N N spaced 0=floor -1=wall"
		fixed  = "grid 2 2 spaced 0=floor 1=wall"
		cases  = "T:1..9\nrepeat T {\nM:1..9 N:1..9\ngrid N M joined .=floor #=wall\n}"
	)
	for _, test := range []struct {
		shape, input string
		style        Style
		want         string // "" if the style does not apply
	}{
		{maze, "1 2\n10\n", Style{SwappedSides, true, true}, "2 1\n0 1\n"},
		{maze, "2 2\n10\n11\n", Style{Header: SwappedSides}, ""},
		{maze, "2 2\n10\n11\n", Style{Header: OneSide}, "2\n10\n11\n"},
		{maze, "1 2\n10\n", Style{Header: OneSide}, ""},
		{maze, "1 2\n10\n", Style{Header: AddedCount}, "1\n1 2\n10\n"},
		{maze, "1 2\n10\n", Style{Header: DroppedCount}, ""},
		{square, "1 7\n0\n", Style{Header: BothSides}, "1 1 7\n0\n"},
		{square, "2 7\n0 -1\n0 0\n", Style{Respaced: true}, ""},
		{fixed, "0 1\n0 0\n", Style{Header: BothSides, Respaced: true}, "2 2\n01\n00\n"},
		{fixed, "0 1\n0 0\n", Style{Header: OneSide}, "2\n0 1\n0 0\n"},
		{cases, "2\n2 1\n.#\n1 1\n.\n", Style{Header: SwappedSides}, "2\n1 2\n.#\n1 1\n.\n"},
		{cases, "1\n2 1\n.#\n", Style{Header: DroppedCount}, "2 1\n.#\n"},
	} {
		s, _ := Parse(test.shape)
		in, err := s.Read(test.input)
		if err != nil {
			t.Fatal(err)
		}
		if got, ok := in.Restyled(test.style); ok != (test.want != "") || ok && got != test.want || in.String() != test.input {
			t.Errorf("%q in %+v is %q, %v, want %q, and the input is now %q", test.input, test.style, got, ok, test.want, in)
		}
	}
}
