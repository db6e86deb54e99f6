package fence

import "testing"

func TestMeant(t *testing.T) {
	for lang, want := range map[string]string{
		"ouput": "output", "outputs": "output", "inptu": "input", "imput": "input", "figur": "figure", "goland": "golang",
		"": "", "output": "", "out": "", "erlang": "", "ini": "", "입력": "",
	} {
		if got := Meant(lang); got != want {
			t.Errorf("Meant(%q) = %q, want %q", lang, got, want)
		}
	}
}
