import { actionButton } from "../lib/dialog";
import { element } from "../lib/dom";
import { translator } from "../lib/translate";
import { readProblem } from "../model/problem";
import type { Draft } from "../model/records";
import messages from "./messages.json";

export const t = translator(messages);

export function listing(code: string): HTMLElement {
  return element("pre", { class: "work-listing", tabindex: "0" }, code);
}

function problemListings(stored: string): HTMLElement[] {
  const problem = readProblem(stored);
  if (!problem) return [listing(stored)];
  const named = (name: "input" | "answer" | "shape", text = ""): HTMLElement[] =>
    text ? [element("small", {}, t(name)), listing(text)] : [];
  const cases = problem.cases.flatMap(({ stdin, want }) => [
    ...named("input", stdin),
    ...named("answer", want),
  ]);
  return [...cases, ...named("shape", problem.shape)];
}

/** A draft's code and inputs, to be read and copied. */
export function draftListings({ source, stdin, ownInput, shape, problem }: Draft): HTMLElement[] {
  const inputs = [stdin, ownInput].flatMap((input) =>
    input === undefined ? [] : [element("small", {}, t("input")), listing(input)],
  );
  if (shape) inputs.push(element("small", {}, t("shape")), listing(shape));
  if (problem) inputs.push(...problemListings(problem));
  return source === undefined ? inputs : [listing(source), ...inputs];
}

/** Deleting is the one thing that cannot be undone, so it takes a second press, and not a double click. */
export function discardButton(discard: () => void): HTMLElement {
  const button = actionButton("discard", t("discard"), ({ detail: clicks }) => {
    if (button.textContent === t("discardSure") && clicks <= 1) discard();
    else button.textContent = t("discardSure");
  });
  button.addEventListener("blur", () => button.replaceChildren(t("discard")));
  return button;
}
