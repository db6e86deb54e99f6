import cellMessages from "../cell/messages.json";
import type { JudgedCase } from "../engine/judge";
import { translator } from "../lib/translate";
import messages from "./messages.json";

export const t = translator(messages);
const ofCell = translator(cellMessages);

export function verdictName(verdict: JudgedCase["verdict"]): string {
  const isJudges =
    verdict === "accepted" ||
    verdict === "wrong_answer" ||
    verdict === "skipped" ||
    verdict === "problem_error";
  return isJudges ? t(verdict) : ofCell(verdict);
}
