package shape

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// maxProposedBytes keeps a full-size sample out of the search for a shape.
const maxProposedBytes = 32 << 10

// A PreviewRequest asks whether a shape fits some inputs. With no shape, one is proposed.
type PreviewRequest struct {
	Shape   string   `json:"shape"`
	Samples []string `json:"samples"`
	Lang    string   `json:"lang,omitempty"`
	// Call names the function whose arguments the samples are, for a proposal.
	Call string `json:"call,omitempty"`
}

// A Preview shows what a shape means.
type Preview struct {
	// Shape is the request's, or the proposal, which is "" if there is none.
	Shape string `json:"shape"`
	// Fault says why the shape cannot be read, or gives no input.
	Fault string `json:"fault,omitempty"`
	// Misfits has for each sample where it breaks the shape, or "".
	Misfits []string `json:"misfits"`
	// Inputs are a few small ones, made from the shape.
	Inputs []string `json:"inputs"`
}

// PreviewOf words its messages in the request's language.
func PreviewOf(req PreviewRequest) Preview {
	p := Preview{Shape: req.Shape, Misfits: make([]string, len(req.Samples)), Inputs: []string{}}
	worded := func(err error) string {
		if fault, ok := errors.AsType[*Error](err); ok {
			return fault.In(req.Lang)
		}
		return ""
	}
	if strings.TrimSpace(p.Shape) == "" {
		samples := slices.DeleteFunc(slices.Clone(req.Samples), func(sample string) bool { return len(sample) > maxProposedBytes })
		if req.Call != "" {
			p.Shape = proposeCall(req.Call, samples)
		} else {
			p.Shape = propose(samples)
		}
		if p.Shape == "" {
			return p
		}
	}
	s, err := Parse(p.Shape)
	if p.Fault = worded(err); err != nil {
		return p
	}
	for i, sample := range req.Samples {
		_, err := s.Read(sample)
		p.Misfits[i] = worded(err)
	}
	rng := rand.New(rand.NewPCG(1, 0))
	for _, size := range []int{5, 10, 20} {
		in, err := s.Random(rng, size)
		if p.Fault = worded(err); err != nil {
			break
		}
		if text := fmt.Sprintf("%.2000s", in); !slices.Contains(p.Inputs, text) {
			p.Inputs = append(p.Inputs, text)
		}
	}
	return p
}
