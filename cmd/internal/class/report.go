package class

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons"
	"github.com/mazebook/mazebook/lessons/judge"
	"github.com/mazebook/mazebook/lessons/run"
)

// A Report is a class's results on one book.
type Report struct {
	Exercises []*Exercise
	Readers   []*Reader
	// Unread has the files that were left out.
	Unread []Unread

	book *lessons.Book
	lang string
}

// Unread is a file, and why it could not be read.
type Unread struct{ File, Reason string }

// An Exercise is a lesson's, or an entry of the Problems page.
type Exercise struct {
	// Name is PAGE/CELL, and Title the lesson's or the problem's.
	Name, Title string

	place place
	// cells has it in each language, whose programs may print other words.
	cells []*lessons.Cell
}

// A Status is what judging a reader's work again showed.
type Status string

const (
	Untouched Status = ""
	Solved    Status = "solved"
	Unsolved  Status = "unsolved"
	// Unconfirmed is work that the file calls solved, though none of its programs passes.
	Unconfirmed Status = "unconfirmed"
)

// A Result is one reader's on one exercise. Only Status is checked: the rest is the file's word.
type Result struct {
	Status Status
	// Attempts is "" if the file does not count them, and When unless the work is solved.
	Attempts, When string

	mistakes []Mistake
}

// Read reads export files for a report in lang, "ko" or "en".
func Read(book *lessons.Book, lang string, files []string) *Report {
	r := &Report{book: book, lang: lang}
	r.listExercises()
	for _, file := range files {
		if reader, err := r.readExport(file); err != nil {
			r.Unread = append(r.Unread, Unread{file, err.Error()})
		} else {
			r.Readers = append(r.Readers, reader)
		}
	}
	slices.SortStableFunc(r.Readers, func(a, b *Reader) int { return strings.Compare(a.Name, b.Name) })
	return r
}

func (r *Report) listExercises() {
	add := func(at place, title string, cell *lessons.Cell) {
		if i := slices.IndexFunc(r.Exercises, func(e *Exercise) bool { return e.place == at }); i < 0 {
			r.Exercises = append(r.Exercises, &Exercise{at.page + "/" + at.cell, title, at, []*lessons.Cell{cell}})
		} else if cell.Exercise.Problem == nil {
			r.Exercises[i].cells = append(r.Exercises[i].cells, cell)
		}
	}
	languages := []string{r.lang, map[string]string{"ko": "en", "en": "ko"}[r.lang]}
	var names []string
	for _, lang := range languages {
		for _, page := range r.book.Pages() {
			if path.Dir(page.Path) != lang {
				continue
			}
			name := strings.TrimSuffix(path.Base(page.Path), ".html")
			names = append(names, strings.ToLower(name))
			for _, cell := range page.Cells {
				if cell.Exercise != nil {
					add(place{name, cell.ID}, page.Title, cell)
				}
			}
		}
	}
	// These are the names under which the Problems page stores its work.
	page := "problems"
	for slices.Contains(names, page) {
		page += "-page"
	}
	for _, lang := range languages {
		for _, p := range r.book.Problems[lang] {
			add(place{page, "problem-" + p.ID}, p.Title, &lessons.Cell{Exercise: &lessons.Exercise{Problem: p}})
		}
	}
}

// Judge fills in every reader's results. It stops at an error that is no program's fault.
func (r *Report) Judge(ctx context.Context, runner *run.Runner, progress func(done, total int)) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	g := &grader{judge: judge.New(runner), lang: r.lang}
	g.judge.Pairs, g.judge.Rules = r.book.Pairs, r.book.Rules
	var jobs []func()
	for _, reader := range r.Readers {
		reader.Results = make([]Result, len(r.Exercises))
		for i, e := range r.Exercises {
			if _, worked := reader.records[e.place]; worked {
				jobs = append(jobs, func() {
					var err error
					if reader.Results[i], err = g.grade(ctx, reader, e); err != nil {
						fail(fmt.Errorf("cannot judge %s: %w", e.Name, err))
					}
				})
			}
		}
	}
	// A submission runs two cases at once, and a crowded machine would cost time limits.
	slots := make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))
	var running sync.WaitGroup
	for i, job := range jobs {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		progress(i, len(jobs))
		running.Go(func() { job(); <-slots })
	}
	running.Wait()
	return context.Cause(ctx)
}

// A grader judges each different program once.
type grader struct {
	judge   judge.Judge
	lang    string
	results sync.Map // from a request's JSON to a func() (judge.Result, error)
}

// maxEarlier bounds the earlier versions that are searched for an old export's solution.
const maxEarlier = 5

func (g *grader) grade(ctx context.Context, reader *Reader, e *Exercise) (result Result, err error) {
	work := reader.records[e.place]
	if work.Attempts != nil {
		result.Attempts = fmt.Sprint(*work.Attempts)
	}
	result.mistakes = work.Mistakes
	claimed := work.Solved != nil || work.Accepted != nil

	// The cells that it uses are as the reader left them, unless the record says how they were.
	var edited []run.Cell
	for at, other := range reader.records {
		if at.page == e.place.page && other.Draft.Source != nil {
			edited = append(edited, run.Cell{ID: at.cell, Source: *other.Draft.Source})
		}
	}
	type program struct {
		source *string
		uses   []run.Cell
	}
	var programs []program
	if work.Accepted != nil {
		programs = append(programs, program{&work.Accepted.Source, work.Accepted.Uses})
	}
	if work.Draft.Source != nil || claimed {
		programs = append(programs, program{work.Draft.Source, edited})
	}
	if claimed && work.Accepted == nil {
		for _, earlier := range slices.Backward(work.Earlier) {
			if earlier.Draft.Source != nil && len(programs) <= maxEarlier {
				programs = append(programs, program{earlier.Draft.Source, edited})
			}
		}
	}

	for _, p := range programs {
		for _, cell := range e.cells {
			found, err := g.try(ctx, cell, *cmp.Or(p.source, &cell.Source), *cmp.Or(work.Call, &cell.Call), p.uses)
			if err != nil {
				return result, err
			}
			if found.Verdict == judge.Accepted {
				if result.Status = Solved; work.Solved != nil && math.Abs(*work.Solved) < 1e14 {
					result.When = time.UnixMilli(int64(*work.Solved)).Format("2006-01-02 15:04")
				}
				return result, nil
			}
			if c := found.Counterexample; c != nil && len(result.mistakes) == 0 {
				result.mistakes = []Mistake{{c.Stdin, found.Hint}}
			}
		}
	}
	if claimed {
		result.Status = Unconfirmed
	} else if len(programs) > 0 || work.Attempts != nil {
		result.Status = Unsolved
	}
	return result, nil
}

// try judges a source in a cell's place, with these edits to the cells that it uses.
func (g *grader) try(ctx context.Context, cell *lessons.Cell, source, call string, edited []run.Cell) (judge.Result, error) {
	program := cell.Request("")
	for _, cells := range [][]run.Cell{program.Uses, program.Above} {
		for i, used := range cells {
			if edit := slices.IndexFunc(edited, func(c run.Cell) bool { return c.ID == used.ID }); edit >= 0 {
				cells[i] = edited[edit]
			}
		}
	}
	req := judge.Request{Source: source, Uses: program.Uses, Above: program.Above, Call: call, Lang: g.lang}
	if p := cell.Exercise.Problem; p != nil {
		req.Problem = p.ID
	} else {
		for _, input := range cell.Inputs {
			solved, err := g.judge.Run(ctx, cell.Exercise.Solution.Request(input.Text))
			if err != nil {
				return judge.Result{}, err
			}
			req.Cases = append(req.Cases, judge.Pair{Stdin: input.Text, Want: solved.Stdout})
		}
		// These inputs are small, and compiling would take far longer than they do.
		req.Programs.Submission = func(ctx context.Context, stdin string) (run.Result, error) {
			return g.judge.Run(ctx, run.Request{Source: source, Stdin: stdin, Uses: req.Uses, Above: req.Above, Call: req.Call})
		}
	}
	key, _ := json.Marshal(req)
	once, _ := g.results.LoadOrStore(string(key), sync.OnceValues(func() (judge.Result, error) { return g.judge.Submit(ctx, req, nil) }))
	result, err := once.(func() (judge.Result, error))()
	if _, refused := errors.AsType[*run.RequestError](err); refused { // such as a source past the limit
		return judge.Result{}, nil
	} else if result.Fault != nil {
		return result, errors.New(result.Fault.Message)
	}
	return result, err
}
