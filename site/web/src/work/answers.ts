import { restorePrediction } from "../predict/predict";
import type { SavedCell } from "./saved";

/** Saves and restores that the cell's exercise is solved, and what the reader predicted of it. */
export function attachAnswers(saved: SavedCell): void {
  const { root, id, spec } = saved.cell;
  const exercise = root.closest("[data-exercise]");
  const question = root.closest("[data-predict]");
  exercise?.addEventListener("mazebook:solved", () =>
    saved.update((record) => ({ ...record, solved: record.solved ?? Date.now() })),
  );
  question?.addEventListener("mazebook:predicted", (event) => {
    const { answer } = (event as CustomEvent<{ answer: string }>).detail;
    saved.update((record) => ({ ...record, prediction: { answer, base: spec.fingerprint } }));
  });

  const restore = (): void => {
    const { solved, prediction } = saved.record;
    if (solved !== undefined) exercise?.toggleAttribute("data-solved", true);
    // Other code is another question.
    if (prediction?.base === spec.fingerprint && !question?.hasAttribute("data-answered")) {
      restorePrediction(id, prediction.answer);
    }
  };
  saved.on("change", restore);
  restore();
}
