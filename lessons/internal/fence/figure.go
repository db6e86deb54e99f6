package fence

import "strconv"

// Figure holds the options of a figure fence. One that is missing is zero.
type Figure struct {
	Cells, Labels []string
	Searches      []int
	Step          *int
	Input, Show   string
	Wall          string
	Race          bool
}

// Boards is how many boards stand side by side.
func (f Figure) Boards() int { return max(len(f.Cells), len(f.Searches)) }

// ReadFigure reads the options of a figure fence, and checks that they go together.
func ReadFigure(options []string) (f Figure, faults []string) {
	r := &reader{kind: "figure", choices: "cell=, input=, step=, search=, labels=, show=, wall= and race"}
	r.flags = map[string]*bool{"race": &f.Race}
	r.values = map[string]func(string){
		"cell":   func(value string) { f.Cells = list(value) },
		"labels": func(value string) { f.Labels = list(value) },
		"input":  func(value string) { f.Input = value },
		"wall":   func(value string) { f.Wall = value },
		"step":   func(value string) { f.Step = new(r.count("step", value, 0)) },
		"search": func(value string) {
			for _, item := range list(value) {
				f.Searches = append(f.Searches, r.count("search", item, 1))
			}
		},
		"show": func(value string) {
			if f.Show = value; value != "maze" && value != "route" {
				r.fault("unknown show %q; write maze or route", value)
			}
		},
	}
	r.read(options)
	switch boards := f.Boards(); {
	case !r.seen["cell"]:
		r.fault("a figure needs cell=ID, the cell whose run it draws")
	case boards > 2:
		r.fault("a figure shows one or two boards, not %d", boards)
	case f.Labels != nil && len(f.Labels) != boards:
		r.fault("labels needs one label for each board: there are %d, not %d", boards, len(f.Labels))
	case f.Race && (len(f.Cells) != 2 || r.seen["step"] || r.seen["search"]):
		r.fault("a race needs two cells, as cell=a,b, and takes neither step nor search")
	case f.Show == "maze" && (r.seen["step"] || boards > 1):
		r.fault("show=maze draws one board before any search, so it takes no step and no second board")
	}
	return f, r.faults
}

func (r *reader) count(key, value string, least int) int {
	n, err := strconv.Atoi(value)
	if err != nil || n < least {
		r.fault("bad %s %q: write a whole number from %d", key, value, least)
	}
	return n
}
