package main

import (
	"fmt"
	"strings"
)

// confinementNotice returns what to say about the missing parts of the sandbox,
// or why they forbid listening beyond loopback.
func confinementNotice(missing []string, exposed, allowed bool) (string, error) {
	if len(missing) == 0 {
		return "", nil
	}
	notice := "not enforced on this system: " + strings.Join(missing, "; ")
	if exposed && !allowed {
		return "", fmt.Errorf("%s. Other machines could run programs here, so listen on 127.0.0.1, or give -allow-unconfined if you trust them all", notice)
	}
	return notice + ". Programs are still kept to the playground's library", nil
}
