import { describeEngine } from "../engine/choose";
import type { Diagnostic, RunResult } from "../engine/engine";
import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import { type Streams, turnsOf } from "../model/streams";
import { drawShown } from "../value/show";
import { drawValue } from "../value/table";
import type { Cell, Outcome } from "./cell";
import messages from "./messages.json";

const t = translator(messages);

function stream(kind: "stdout" | "stderr", text: string): HTMLElement[] {
  return text === "" ? [] : [element("pre", { class: kind, tabindex: "0" }, text)];
}

/** Streams that took turns share one box, as in a terminal. */
function streams(printed: Streams): HTMLElement[] {
  if (!printed.order) return [...stream("stdout", printed.stdout), ...stream("stderr", printed.stderr)];
  const box = element("pre", { class: "mixed", tabindex: "0" });
  for (const turn of turnsOf(printed)) box.append(element("span", { class: turn.stream }, turn.text));
  return [box];
}

/** A panic is in stderr and is a diagnostic too. It is shown once, as the diagnostic, which has its line. */
function unrepeatedStderr({ stderr, diagnostics }: RunResult): string {
  const repeated = diagnostics.find(({ message }) => stderr.includes(`${message}\n`));
  return repeated ? stderr.replace(`${repeated.message}\n`, "").replace(/^\n/, "") : stderr;
}

function diagnosticItem(cell: Cell, { cell: id, line, column, message, hint }: Diagnostic): HTMLElement {
  const item = element("li");
  if (line > 0 || id) {
    const place = id ? t(line > 0 ? "lineOfCell" : "inCell", { id, line }) : t("line", { line });
    const link = element("button", { type: "button", class: "diagnostic-place" }, place);
    link.addEventListener("click", () => cell.cellNamed(id).reveal(line, column));
    item.append(link, " ");
  }
  item.append(element("samp", { lang: "en" }, message));
  if (hint) item.append(element("p", { class: "diagnostic-hint" }, hint));
  return item;
}

/** Messages whose places lead to the code. `of` is the status or verdict that they came with. */
export function diagnosticList(cell: Cell, diagnostics: readonly Diagnostic[], of: string): HTMLElement {
  const items = diagnostics.map((diagnostic) => diagnosticItem(cell, diagnostic));
  return element("ul", { class: "diagnostics", "data-of": of }, ...items);
}

/** Draws what templates/cell.html draws for a stored result. */
function draw(cell: Cell, { result }: Outcome): HTMLElement[] {
  const { diagnostics, status, stdout, value } = result;
  const stderr = unrepeatedStderr(result);
  const shown = drawShown(cell.options.show, stdout);
  const parts = shown ? [...shown, ...stream("stderr", stderr)] : streams({ ...result, stderr });
  if (value) parts.push(drawValue(value));
  return diagnostics.length > 0 ? [...parts, diagnosticList(cell, diagnostics, status)] : parts;
}

function describe({ state, outcome, stale, spec }: Cell): { tone: string; words: string } {
  if (state === "running" || state === "stopped") return { tone: state, words: t(state) };
  if (!outcome) return { tone: "stored", words: t("notRun") };
  if (stale) return { tone: "stale", words: t("stale") };
  const { status, millis, exitCode, engine } = outcome.result;
  const by = engine ? ` · ${describeEngine(engine)}` : "";
  if (status === "ok") {
    if (millis === undefined) return { tone: "stored", words: t("stored") };
    return { tone: "ok", words: `${t("ok")} · ${Math.max(1, Math.round(millis))} ms${by}` };
  }
  if (status === spec.expect) return { tone: "failed", words: t("asExpected", { status: t(status) }) + by };
  const code = status === "runtime_error" && exitCode > 0 ? ` · ${t("exitCode", { exitCode })}` : "";
  return { tone: "failed", words: t(status) + code + by };
}

/** The output pane: status, streams, errors with their hints, and notices. */
export function attachOutput(cell: Cell): void {
  const output = find(cell.root, '[data-role="output"]');
  const status = find(cell.root, '[data-role="status"]');
  const notice = find(cell.root, '[data-role="notice"]');
  let drawn: Outcome | undefined;

  const show = (): void => {
    const { outcome } = cell;
    if (outcome !== drawn) output.replaceChildren(...(outcome ? draw(cell, outcome) : []));
    drawn = outcome;
    output.dataset.empty = outcome?.result.status === "ok" ? t("noOutput") : "";
    cell.root.toggleAttribute("data-stale", cell.stale);
    const { tone, words } = describe(cell);
    status.dataset.tone = tone;
    if (status.textContent !== words) status.textContent = words;
  };
  cell.on("outcome", show);
  cell.on("state", show);
  cell.on("options", () => {
    drawn = undefined;
    show();
  });
  cell.on("notice", (words) => {
    notice.textContent = words;
  });
  show();
}
