// What the page asks of a judge.
import type { Lang } from "../lib/page";
import type * as wire from "./wire";

export type { Counterexample, JudgedCase, JudgeProgress, JudgeResult, Pair, Verdict } from "./wire";

export interface JudgeRequest extends wire.JudgeRequest {
  uses: wire.UsedCell[];
  lang: Lang;
  /** A book's own problem, for a judge in the browser. The playground has read them itself. */
  book?: BookProblem;
}

export interface BookProblem {
  pairs: wire.Pair[];
  rules: Pick<wire.JudgeRequest, "shape" | "reference" | "generator" | "checker">;
}
