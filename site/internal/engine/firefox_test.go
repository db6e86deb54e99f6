package engine_test

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mazebook/mazebook/site/internal/browser"
)

var firefox = flag.String("firefox", "", "also compare results in the Firefox at this `path`")

// The page reports through dump, which Firefox prints. The rest keeps Firefox off the network.
const firefoxSettings = `user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
`

func TestFirefox(t *testing.T) {
	if *firefox == "" {
		t.Skip("needs -firefox")
	}
	b, all := buildBook(t, smallBook, patient), allPrograms(t)
	for _, c := range hardPrograms {
		all.add(c.name, c.request())
	}
	url := browser.EnginePage(t, b.dir, "runAll("+asJSON(all.requests)+", 2).then(results => dump(`\\nresults ${JSON.stringify(results)}\\n`));")
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o644))

	ctx, cancel := context.WithTimeout(t.Context(), 9*time.Minute)
	cmd := exec.CommandContext(ctx, *firefox, "--headless", "--no-remote", "--profile", profile, url)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	defer cmd.Wait()
	defer cancel()
	for lines := bufio.NewReader(stdout); ; {
		line, err := lines.ReadString('\n')
		check(t, err)
		if text, found := strings.CutPrefix(line, "results "); found {
			var got []result
			check(t, json.Unmarshal([]byte(text), &got))
			b.expectNativeResults(t, all, got)
			return
		}
	}
}
