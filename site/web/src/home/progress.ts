import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import { pages } from "../work/catalog";
import messages from "./messages.json";

const { cellStore, continueHash, pageStore } = window.mazebookCore;

type Key = keyof typeof messages;

/** The cover speaks both languages at once, so the words go by the list's language and not the page's. */
function say(place: Element, key: Key, values: Record<string, string | number> = {}): string {
  return translator(messages, place.matches(":lang(ko)") ? "ko" : "en")(key, values);
}

function mark(item: HTMLElement, line: Element | undefined): void {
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
  line?.replaceChildren(parts.filter(Boolean).join(" · "));
  item.toggleAttribute("data-finished", finished);
  item.style.setProperty("--solved", `${(100 * solved) / Math.max(1, exercises.length)}%`);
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
    const next = whereToContinue(items);
    items.forEach((item, i) => {
      mark(item, lines[i]);
      item.toggleAttribute("data-next", item === (next ?? items[0]));
    });
    if (!next) return;
    const link = find<HTMLAnchorElement>(next, "a");
    start.href = link.href + continueHash;
    start.textContent = say(start, "continue", { title: link.lastChild?.textContent?.trim() ?? "" });
  };
  cellStore.on("change", draw);
  pageStore.on("change", draw);
  draw();
}

/** Adds the reader's progress to each map and list of contents, and turns its Start into Continue. */
export function attachProgress(): void {
  for (const start of document.querySelectorAll<HTMLAnchorElement>("a.start")) {
    const lists = start.closest(".prose")?.querySelectorAll<HTMLElement>(".course-map, .contents");
    for (const list of lists ?? []) attachList(list, start);
  }
}
