package lessons

import "sync"

// Progress says how far one stage of the work has come.
type Progress struct {
	// Stage is "cells" for the runs, then "problems" and "exercises" for the judging.
	Stage       string
	Done, Total int
}

// all does the jobs side by side, and reports each one's end.
func (v *Verifier) all(stage string, jobs []func()) {
	var (
		wg   sync.WaitGroup
		mu   sync.Mutex
		done = -1
	)
	report := func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; v.Progress != nil && len(jobs) > 0 {
			v.Progress(Progress{stage, done, len(jobs)})
		}
	}
	report()
	for _, job := range jobs {
		wg.Go(func() { job(); report() })
	}
	wg.Wait()
}
