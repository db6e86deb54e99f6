// What the page asks of a judge.
import type { RunRequest } from "./engine";
import type * as wire from "./wire";

export type { Counterexample, JudgedCase, JudgeProgress, JudgeResult, Pair, Verdict } from "./wire";

export interface JudgeRequest
  extends Omit<wire.JudgeRequest, "uses" | "lang">,
    Pick<RunRequest, "uses" | "lang"> {
  /** A book's own problem, for a judge in the browser. The playground has read them itself. */
  book?: BookProblem;
}

export interface BookProblem {
  pairs: wire.Pair[];
  rules: Pick<wire.JudgeRequest, "shape" | "reference" | "generator" | "checker">;
}
