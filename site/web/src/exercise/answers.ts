// Checking a program against answers that the page already has.
import type { Cell } from "../cell/cell";
import type { RunResult } from "../engine/engine";
import type { JudgeProgress, JudgeResult, Pair, Verdict } from "../engine/judge";
import { element, find } from "../lib/dom";
import { verbatim } from "./counterexample";
import { t } from "./words";

/** As judges compare: spaces at the ends of lines and empty lines at the end do not count. */
function visible(output: string): string {
  const lines = output.split("\n").map((line) => line.trimEnd());
  return lines.join("\n").trimEnd();
}

function verdictOf({ status, stdout }: RunResult, want: string): Verdict {
  if (status !== "ok") return status;
  return visible(stdout) === visible(want) ? "accepted" : "wrong_answer";
}

/** Judges a small exercise, which has no problem: it must give each of the answers. */
export async function judgeByAnswers(
  cell: Cell,
  answers: readonly Pair[],
  onProgress: (progress: JudgeProgress) => void,
  signal: AbortSignal,
): Promise<JudgeResult> {
  const request = cell.request();
  const total = answers.length;
  const result: JudgeResult = {
    verdict: "accepted",
    engine: "yaegi",
    complete: true,
    total,
    cases: [],
    diagnostics: [],
  };
  for (const { name, stdin, want } of answers) {
    const run = await cell.engine.run({ ...request, stdin }, signal);
    const verdict = verdictOf(run, want);
    const judged = { name: name || t("firstInput"), verdict, millis: run.millis ?? 0 };
    onProgress({ stage: "cases", done: result.cases.push(judged), total, case: judged });
    if (verdict === "accepted") continue;
    const failed = { ...result, verdict, diagnostics: run.diagnostics };
    const started = verdict !== "compile_error" && verdict !== "unsupported";
    return started ? { ...failed, counterexample: { stdin, want, got: run.stdout } } : failed;
  }
  return result;
}

/** After Run on an input with a known answer, says whether the output is right. */
export function attachSampleCheck(cell: Cell, answers: readonly Pair[]): void {
  const note = element("div", { class: "sample-check", "data-role": "sample-check" });
  find(cell.root, ".cell-output").append(note);
  cell.on("outcome", (outcome) => {
    note.replaceChildren();
    if (outcome?.origin !== "run" || outcome.result.status !== "ok" || cell.stale) return;
    const answer = answers.find(({ stdin }) => visible(stdin) === visible(outcome.request.stdin));
    if (!answer) return;
    if (verdictOf(outcome.result, answer.want) === "accepted") {
      note.append(element("span", { "data-tone": "ok" }, t("matches")));
    } else {
      note.append(element("span", { "data-tone": "failed" }, t("differs")), verbatim(answer.want));
    }
  });
}
