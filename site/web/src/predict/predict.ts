import type { Cell } from "../cell/cell";
import { actionButton } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { served } from "../lib/page";
import { translator } from "../lib/translate";
import messages from "./messages.json";

const t = translator(messages);

/** What follows a prediction and may give it away: all up to the next heading or cell. */
function spoilers(root: HTMLElement): HTMLElement[] {
  const found: HTMLElement[] = [];
  for (let next = root.nextElementSibling; next instanceof HTMLElement; next = next.nextElementSibling) {
    if (next.matches("h1, h2, h3, h4, h5, h6, [data-cell], :has([data-cell])")) break;
    found.push(next);
  }
  return found;
}

function line(lead: HTMLElement | string, ...rest: (Node | string)[]): HTMLElement {
  return element("p", {}, lead, " ", ...rest);
}

function wordsOf(choice: HTMLInputElement): Node {
  return choice.nextElementSibling?.cloneNode(true) ?? new Text();
}

/** What stands beside the output. Only a choice can be called right or wrong. */
function comparison(choices: HTMLInputElement[], answer: string): HTMLElement[] {
  const yours = element("strong", {}, `${t("yours")}:`);
  const right = choices.find((choice) => choice.hasAttribute("data-right"));
  if (!right) return answer === "" ? [] : [line(yours, answer), line(t("compare"))];
  const chosen = choices.find((choice) => choice.checked);
  if (!chosen) return [line(element("strong", {}, t("answer")), wordsOf(right))];
  return [
    line(yours, wordsOf(chosen)),
    chosen === right
      ? line(element("strong", { "data-tone": "ok" }, t("right")))
      : line(element("strong", { "data-tone": "failed" }, t("wrong")), wordsOf(right)),
  ];
}

function attachPrediction(root: HTMLElement, cell: Cell): void {
  const form = find<HTMLFormElement>(root, "form");
  const choices = [...form.querySelectorAll<HTMLInputElement>('input[type="radio"]')];
  const free = element("input", { name: "answer", required: "", maxlength: "200", placeholder: t("yours") });
  free.setAttribute("aria-labelledby", find(form, "[id]").id);
  const commit = element("button", { type: "submit", "data-action": "commit" }, t("commit"));
  const skip = element("button", { type: "button", "data-action": "skip" }, t("skip"));
  const controls = element(
    "div",
    { class: "predict-controls" },
    ...(choices.length > 0 ? [] : [free]),
    commit,
    skip,
  );

  const beside = element("div", { class: "predict-result", "data-role": "prediction", tabindex: "-1" });
  find(cell.root, '[data-role="output"]').after(beside);
  const veiled = spoilers(root);
  const veil = (on: boolean): void => {
    for (const each of veiled) each.inert = each.classList.toggle("predict-veiled", on);
  };

  const { work, spec } = cell;
  const save = (answer: string | undefined): void => {
    const prediction = answer === undefined ? undefined : { answer, base: spec.fingerprint ?? "" };
    if (!cell.visiting) work.slot.update((record) => ({ ...record, prediction }));
  };
  const isAnswered = (): boolean => root.hasAttribute("data-answered");
  const ask = (): void => {
    delete root.dataset.answered;
    for (const choice of choices) Object.assign(choice, { checked: false, disabled: false });
    again.remove();
    form.append(controls);
    beside.replaceChildren(t("hidden"));
    veil(true);
  };
  const askAgain = (): void => {
    // A written answer stays saved, and in its field, until the next takes its place.
    if (choices.length > 0) save(undefined);
    ask();
  };
  const again = actionButton("predict-again", t("again"), () => {
    askAgain();
    (choices[0] ?? free).focus();
  });
  /** An answer is a choice's index, a free text, or "" for none. */
  const reveal = (answer: string): void => {
    root.dataset.answered = "";
    for (const choice of choices) Object.assign(choice, { checked: choice.value === answer, disabled: true });
    free.value = answer;
    controls.remove();
    again.remove();
    if (!form.querySelector("[data-right]:checked")) form.append(again);
    beside.replaceChildren(...comparison(choices, answer));
    veil(false);
  };
  const written = (): string => String(new FormData(form).get("answer") ?? "").trim();
  const settle = (answer: string): void => {
    reveal(answer);
    save(answer);
    root.dispatchEvent(
      new CustomEvent("mazebook:predicted", { bubbles: true, detail: { id: cell.id, answer } }),
    );
  };
  const show = (answer: string): void => {
    settle(answer);
    beside.focus({ preventScroll: true });
    find(cell.root, ".cell-output").scrollIntoView({ block: "nearest" });
    // The stored result is a real run too, and a static page would fetch its engine for a new one.
    if (served || cell.stale) void cell.run();
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show(written());
  });
  skip.addEventListener("click", () => show(""));
  // Whoever presses Run has settled on what they have so far.
  cell.on("request", () => isAnswered() || settle(written()));
  cell.on("reset", () => form.querySelector(":checked:not([data-right])") && isAnswered() && askAgain());

  let followed = "";
  const follow = (): void => {
    const { prediction } = work.slot.get();
    // Other code is another question.
    const answer = prediction?.base === spec.fingerprint ? prediction?.answer : undefined;
    // What a visit revealed is hidden again when it ends.
    const state = JSON.stringify([answer, cell.visiting]);
    if (state === followed) return;
    followed = state;
    if (answer === undefined) ask();
    else reveal(answer);
  };
  for (const each of [cell, ...cell.uses]) each.work.on("change", follow);
  follow();
}

/** Hides each predicted cell's output, and what explains it, until the reader has answered. */
export function attachPredictions(cells: readonly Cell[]): void {
  for (const cell of cells) {
    const root = cell.root.closest<HTMLElement>("[data-predict]");
    if (root) attachPrediction(root, cell);
  }
}
