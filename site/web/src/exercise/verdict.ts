import type { Cell } from "../cell/cell";
import { diagnosticList } from "../cell/output";
import type { JudgedCase, JudgeProgress, JudgeResult } from "../engine/judge";
import type { ProblemFault } from "../engine/wire";
import { element, find } from "../lib/dom";
import { drawCounterexample, pane } from "./counterexample";
import { t, verdictName } from "./words";

function toneOf(verdict: JudgedCase["verdict"]): string {
  if (verdict === "skipped" || verdict === "problem_error") return "stopped";
  return verdict === "accepted" ? "ok" : "failed";
}

function caseTable(cases: readonly JudgedCase[]): HTMLElement {
  const rows = cases.map(({ name, verdict, millis }) =>
    element(
      "li",
      {},
      element("code", {}, name),
      element("span", { "data-tone": toneOf(verdict) }, verdictName(verdict)),
      element("span", {}, verdict === "skipped" ? "" : `${Math.max(1, Math.round(millis))} ms`),
    ),
  );
  const list = element("ol", { "data-role": "cases" }, ...rows);
  return element("details", { class: "verdict-cases" }, element("summary", {}, t("eachCase")), list);
}

/** Its diagnostics are not links, as they are not about this cell. */
function drawFault({ part, message, stdin, want, got, diagnostics }: ProblemFault): HTMLElement {
  const panes = [
    ...(stdin ? [pane("input", stdin)] : []),
    ...(want ? [pane("want", want)] : []),
    ...(got ? [pane("got", got, t("partPrinted"))] : []),
  ];
  const lines = diagnostics.map(({ line, message }) => (line > 0 ? t("atLine", { line, message }) : message));
  return element(
    "div",
    { "data-role": "fault", "data-part": part },
    element("p", {}, `${message.charAt(0).toUpperCase()}${message.slice(1)}.`),
    ...lines.map((line) => element("p", {}, element("code", {}, line))),
    element("div", { class: "counterexample-panes" }, ...panes),
    element("p", {}, t("notYourFault")),
  );
}

/** Shows a submission: its progress, and then its result. data-verdict is `judging`, then the verdict. */
export class VerdictView {
  private readonly root = element("div", {
    class: "verdict",
    "data-role": "verdict",
    role: "group",
    hidden: "",
  });
  private readonly headline = element("p", { class: "verdict-headline", role: "status" });
  /** Apart from the headline, so that a screen reader is not told of every case. */
  private readonly count = element("span", { class: "verdict-count" });
  private readonly squares = element("div", { class: "verdict-squares", "aria-hidden": "true" });
  private readonly stop = element(
    "button",
    { type: "button", class: "outlined", "data-action": "stop-judging" },
    t("stop"),
  );
  private readonly stale = element("p", { "data-tone": "stale", hidden: "" }, t("stale"));
  private readonly body = element("div");

  constructor(
    private readonly cell: Cell,
    onStop: () => void,
  ) {
    this.root.setAttribute("aria-label", t("result"));
    this.stop.addEventListener("click", onStop);
    const head = element("div", { class: "verdict-head" }, this.headline, this.count, this.stop);
    this.root.append(head, this.squares, this.stale, this.body);
    find(cell.root, '[data-role="notice"]').after(this.root);
  }

  start(): void {
    this.root.hidden = this.stop.hidden = false;
    this.root.dataset.verdict = "judging";
    this.setStale(false);
    for (const part of [this.count, this.squares, this.body]) part.replaceChildren();
    this.say("running", t("starting"));
  }

  advance({ stage, done, total, case: judged }: JudgeProgress): void {
    if (stage === "made") {
      this.say("running", t("making"));
      this.count.textContent = String(done);
      return;
    }
    if (stage !== "cases") {
      this.say("running", t("search"));
      return;
    }
    while (this.squares.children.length < total) this.squares.append(element("span"));
    if (judged) this.squares.children[done - 1]?.setAttribute("data-tone", toneOf(judged.verdict));
    this.count.textContent = `${done}/${total}`;
  }

  finish(
    result: JudgeResult,
    { shape, doubt }: Partial<Record<"shape" | "doubt", string | undefined>>,
  ): void {
    const { verdict, total, cases, diagnostics, counterexample, hint, made, note, fault } = result;
    this.hideStop();
    this.root.dataset.verdict = verdict;
    this.say(toneOf(verdict), verdictName(verdict));
    const having = (wanted: JudgedCase["verdict"]): number =>
      cases.filter((c) => c.verdict === wanted).length;
    const perCase = total > 1 && verdict !== "compile_error" && verdict !== "unsupported";
    // Judging stops at the first failure, so the later cases have neither passed nor failed.
    const failedAt = cases.findIndex((c) => c.verdict !== "accepted" && c.verdict !== "skipped") + 1;
    const count =
      failedAt > 0 ? t("failedAt", { failedAt, total }) : t("passed", { passed: having("accepted"), total });
    this.count.textContent = perCase ? count : "";
    if (!perCase) this.squares.replaceChildren();
    if (having("skipped") > 0) {
      this.body.append(
        element("p", { "data-role": "skipped" }, t("whySkipped", { count: having("skipped") })),
      );
    }
    if (fault) this.body.append(drawFault(fault));
    if (note) this.body.append(element("p", { "data-role": "tried" }, note));
    if (made && counterexample && total > 0) this.body.append(element("p", {}, t("failedOnMade")));
    if (made && !result.complete && having("skipped") === 0)
      this.body.append(element("p", {}, t("undecided")));
    if (diagnostics.length > 0) this.body.append(diagnosticList(this.cell, diagnostics, verdict));
    if (counterexample) {
      // A run's own hint may be the judge's too.
      const isNew = !diagnostics.some((diagnostic) => diagnostic.hint === hint);
      this.body.append(drawCounterexample(this.cell, counterexample, isNew ? hint : undefined, shape));
    }
    if (doubt && counterexample && !counterexample.case)
      this.body.append(element("p", { "data-tone": "stale" }, doubt));
    if (perCase) this.body.append(caseTable(cases));
  }

  clear(): void {
    this.hideStop();
    this.root.hidden = true;
    delete this.root.dataset.verdict;
  }

  setStale(stale: boolean): void {
    this.stale.hidden = !stale;
  }

  private hideStop(): void {
    if (document.activeElement === this.stop) find(this.cell.root, '[data-action="submit"]').focus();
    this.stop.hidden = true;
  }

  private say(tone: string, words: string): void {
    this.headline.dataset.tone = tone;
    if (this.headline.textContent !== words) this.headline.textContent = words;
  }
}
