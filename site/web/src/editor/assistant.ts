import type { Cell } from "../cell/cell";
import type { DraftRequest } from "../engine/wire";
import { loadScript } from "../lib/page";
import { translator } from "../lib/translate";
import type { Assistant } from "./editor";
import messages from "./messages.json";

const t = translator(messages);
let loading: Promise<void> | undefined;

/** Help is a comfort, so an engine that cannot give it is met with silence. Run tells what is wrong. */
export function assistantOf(cell: Cell): Assistant {
  const draft = (source: string): DraftRequest => {
    const { uses, above, call, lang } = cell.request();
    return { source, uses, lang, ...(above && { above }), ...(call && { call }) };
  };
  return {
    phrases: { Completions: t("completions") },
    load() {
      loading ??= loadScript("assets/assist.js").catch(() => {
        loading = undefined;
      });
      return loading;
    },
    async check(source) {
      // An error that the lesson stages may be the answer to a prediction.
      if (source === cell.spec.source) return [];
      const checked = await cell.engine.check(draft(source)).catch(() => undefined);
      return checked?.diagnostics.filter((each) => !each.cell && each.line > 0) ?? [];
    },
    async complete(source, cursor, signal) {
      const found = await cell.engine
        .complete({ ...draft(source), ...cursor }, signal)
        .catch(() => undefined);
      return found?.items ?? [];
    },
  };
}
