// Notes as HTML, from the Markdown pipeline that makes the lessons.
import { element } from "../lib/dom";
import { lang } from "../lib/page";
import { core } from "./core";
import { t } from "./parts";

/** The engine's limits for one request. */
const most = { notes: 100, bytes: 256 << 10 };

interface Wish {
  text: string;
  bytes: number;
  resolve(html: string): void;
  reject(error: unknown): void;
}

const waiting: Wish[] = [];
let asking = false;

/** Offline, each request starts a worker, so notes that are wanted together go together. */
async function askForAll(): Promise<void> {
  while (waiting.length > 0) {
    let bytes = 0;
    const over = waiting.findIndex((wish, i) => {
      bytes += wish.bytes;
      return i === most.notes || bytes > most.bytes;
    });
    const batch = waiting.splice(0, over < 0 ? waiting.length : over);
    try {
      const { html } = await core.chooseEngine().notes({ notes: batch.map(({ text }) => text), lang });
      for (const [i, wish] of batch.entries()) wish.resolve(html[i] ?? "");
    } catch (error) {
      for (const wish of batch) wish.reject(error);
    }
  }
  asking = false;
}

/** Fits a note into the page. `scope` keeps its ids apart from the page's and from other notes'. */
function fit(html: string, scope: string): DocumentFragment {
  const template = element("template");
  template.innerHTML = html;
  const { content } = template;
  const ids = new Set<string>();
  for (const each of content.querySelectorAll("[id]")) {
    ids.add(each.id);
    each.id = scope + each.id;
    each.removeAttribute("data-heading");
  }
  for (const link of content.querySelectorAll("a")) {
    const href = link.getAttribute("href") ?? "";
    const id = [...ids].find((each) => [`#${each}`, `#${encodeURI(each)}`].includes(href));
    if (id) link.setAttribute("href", `#${scope}${id}`);
  }
  // The page has its own first level, and a screen reader expects no level to be skipped.
  const levels: number[] = [];
  for (const heading of content.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    const level = Number(heading.tagName[1]);
    while ((levels.at(-1) ?? 0) >= level) levels.pop();
    heading.setAttribute("aria-level", String(levels.push(level) + 1));
  }
  for (const table of content.querySelectorAll("table")) {
    const box = element("div", { class: "table-scroll", tabindex: "0" });
    table.replaceWith(box);
    box.append(table);
  }
  for (const code of content.querySelectorAll(":not(pre) > code"))
    code.classList.toggle("long", (code.textContent ?? "").length > 25);
  return content;
}

export async function renderNote(text: string, scope: string): Promise<DocumentFragment> {
  const bytes = new Blob([text]).size;
  if (bytes > most.bytes) throw new Error(t("noteTooLong", { limit: most.bytes >> 10 }));
  const html = new Promise<string>((resolve, reject) => waiting.push({ text, bytes, resolve, reject }));
  if (!asking) queueMicrotask(askForAll);
  asking = true;
  return fit(await html, scope);
}
