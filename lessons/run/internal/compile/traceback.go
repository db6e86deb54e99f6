package compile

import (
	"fmt"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/check"
)

// A Crash is a panic or a fatal error, in the reader's terms.
type Crash struct {
	// Message starts with "panic: " or "fatal error: ".
	Message string
	// Stack has the reader's own functions, innermost first. It may be empty.
	Stack []Frame
	// Omitted counts the outer frames that Stack leaves out.
	Omitted int
}

// A Frame is a function, such as "main.bfs", and the place it had reached.
type Frame struct {
	Function string
	check.Place
}

const maxFrames = 10

// MostFrequent returns the place that is most often in the stack, the outermost of equals.
func (c Crash) MostFrequent() (place check.Place) {
	counts := map[check.Place]int{}
	for _, frame := range c.Stack {
		if counts[frame.Place]++; counts[frame.Place] >= counts[place] {
			place = frame.Place
		}
	}
	return place
}

// Crash reads what the runtime wrote as the program died. The later lines of a
// panic's value are indented, so they cannot pass for a goroutine's stack.
func (s *Source) Crash(traceback string) Crash {
	goroutines := strings.Split(traceback, "\n\ngoroutine ")
	message, _, _ := strings.Cut(goroutines[0], "\n[signal ")
	message, _, _ = strings.Cut(message, "\n\nruntime stack:")
	crash := Crash{Message: strings.TrimSuffix(message, "\n")}
	for _, goroutine := range goroutines[1:] {
		if s.addFrames(&crash, goroutine); len(crash.Stack) > 0 {
			break
		}
	}
	return crash
}

func (s *Source) addFrames(crash *Crash, goroutine string) {
	goroutine, _, _ = strings.Cut(goroutine, "\ncreated by ")
	var function string
	for line := range strings.Lines(goroutine) {
		var number int
		if _, err := fmt.Sscanf(line, "...%d frames elided...", &number); err == nil {
			crash.Omitted += number
			continue
		}
		location, indented := strings.CutPrefix(line, "\t")
		if !indented {
			function = line[:max(strings.LastIndexByte(line, '('), 0)]
			continue
		}
		file, rest, _ := strings.Cut(location, ":")
		_, _ = fmt.Sscan(rest, &number) // 0 is no line
		switch place, readers := s.place(file, number); {
		case !readers:
		case len(crash.Stack) < maxFrames:
			crash.Stack = append(crash.Stack, Frame{function, place})
		default:
			crash.Omitted++
		}
	}
}
