package browser

import (
	"os"
	"testing"
)

// An Auditor runs axe-core in a tab.
type Auditor struct {
	*Tab
	scripts string
}

// NewAuditor opens a blank tab.
func NewAuditor(t *testing.T) Auditor {
	t.Helper()
	axe, err := os.ReadFile("../../web/node_modules/axe-core/axe.min.js")
	Need(t, err == nil, "axe-core is missing: npm --prefix site/web ci --ignore-scripts")
	ours, err := os.ReadFile("../browser/testdata/audit.js")
	if err != nil {
		t.Fatal(err)
	}
	return Auditor{NewTab(t), string(axe) + ";" + string(ours)}
}

// call calls a function of testdata/audit.js on an element, and returns the violations.
func (a Auditor) call(function, within string) []string {
	a.t.Helper()
	if !Eval[bool](a.Tab, `"axe" in window`) {
		Eval[any](a.Tab, a.scripts)
	}
	return Eval[[]string](a.Tab, function+"("+Element(within)+") ?? []")
}

// violations audits an element. A theme changes only colours, so the other rules run once.
func (a Auditor) violations(within string) (found []string) {
	a.t.Helper()
	for _, theme := range []string{"dark", "light"} {
		a.SystemTheme(theme)
		found = append(found, a.call("auditColours", within)...)
	}
	return append(found, a.call("auditStructure", within)...)
}

func (a Auditor) audit(within string) {
	a.t.Helper()
	for _, violation := range a.violations(within) {
		a.t.Error(violation)
	}
}

// AuditPage audits all of a lesson's page but the kinds of block that this tab has audited before.
func (a Auditor) AuditPage() {
	a.t.Helper()
	a.WaitGone(`[data-cell] [data-role="editor"] > pre`)
	// What a prediction veils is inert, and axe passes over that.
	Eval[any](a.Tab, `for (const veiled of document.querySelectorAll(".predict-veiled")) veiled.inert = veiled.classList.toggle("predict-veiled")
		for (const folded of document.querySelectorAll("details")) folded.open = true`)
	a.call("dropRepeats", "html")
	a.audit("html")
}
