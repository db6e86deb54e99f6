package main

import (
	"strings"
	"testing"
)

func TestListeningBeyondLoopbackNeedsTheSandboxOrTheFlag(t *testing.T) {
	if notice, err := confinementNotice(nil, true, false); notice != "" || err != nil {
		t.Errorf("a whole sandbox gave %q, %v", notice, err)
	}
	missing := []string{"Landlock", "seccomp"}
	if _, err := confinementNotice(missing, true, false); err == nil || !strings.Contains(err.Error(), "-allow-unconfined") {
		t.Errorf("an exposed playground gave %v", err)
	}
	for _, exposedAndAllowed := range []bool{false, true} {
		if notice, err := confinementNotice(missing, exposedAndAllowed, exposedAndAllowed); err != nil || !strings.Contains(notice, "Landlock; seccomp") {
			t.Errorf("got %q, %v", notice, err)
		}
	}
}
