import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import { pages } from "./catalog";
import messages from "./messages.json";
import { continueHash } from "./reading";
import { cellStore, pageStore } from "./store";

type Key = keyof typeof messages;

/** The cover speaks both languages at once, so the words go by the list's language and not the page's. */
function say(place: Element, key: Key, values: Record<string, string | number> = {}): string {
  return translator(messages, place.matches(":lang(ko)") ? "ko" : "en")(key, values);
}

function describe(item: HTMLElement): string {
  const name = item.dataset.lesson ?? "";
  const { cells = [], exercises = [] } = pages.get(name) ?? {};
  const { at, finished } = pageStore.get([name]);
  const solved = exercises.filter((id) => cellStore.get([name, id]).solved !== undefined).length;
  const edited = cells.filter((id) => cellStore.get([name, id]).draft.source !== undefined).length;
  const parts = [
    at > 0 && say(item, finished ? "finished" : "begun"),
    exercises.length > 0 &&
      (at > 0 || solved > 0) &&
      say(item, "solved", { solved, count: exercises.length }),
    edited > 0 && say(item, "edited", { count: edited }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The lesson last read, or if that is finished the next that is not. */
function whereToContinue(items: HTMLElement[]): HTMLElement | undefined {
  const read = items.map((item) => ({ item, ...pageStore.get([item.dataset.lesson ?? ""]) }));
  const latest = Math.max(...read.map(({ at }) => at));
  if (latest <= 0) return undefined;
  const last = read.findIndex(({ at }) => at === latest);
  return ([...read.slice(last), ...read].find(({ finished }) => !finished) ?? read[last])?.item;
}

function attachList(list: HTMLElement, start: HTMLAnchorElement): void {
  const items = [...list.querySelectorAll<HTMLElement>("[data-lesson]")];
  const lines = items.map((item) => item.appendChild(element("small", { "data-role": "progress" })));
  const draw = (): void => {
    items.forEach((item, i) => {
      lines[i]?.replaceChildren(describe(item));
      item.toggleAttribute("data-finished", pageStore.get([item.dataset.lesson ?? ""]).finished);
    });
    const next = whereToContinue(items);
    if (!next) return;
    const link = find<HTMLAnchorElement>(next, "a");
    start.href = link.href + continueHash;
    start.textContent = say(start, "continue", { title: link.lastChild?.textContent?.trim() ?? "" });
  };
  cellStore.on("change", draw);
  pageStore.on("change", draw);
  draw();
}

/** Adds the reader's progress to each list of contents, and turns its Start into Continue. */
export function attachProgress(): void {
  for (const start of document.querySelectorAll<HTMLAnchorElement>("a.start")) {
    const list = start.closest(".prose")?.querySelector<HTMLElement>(".contents");
    if (list) attachList(list, start);
  }
}
