// Copying from a lesson to a notebook.
import type { Cell } from "../cell/cell";
import { actionButton, openDialog } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { reason } from "../lib/errors";
import { fenced, sharingInputs } from "../model/lessonfile";
import { current, isCell, maxEntries, Notebook, newEntry } from "../model/notebook";
import { type Entry, isAdditions, packShelf, unpacker } from "../model/shelf";
import { notebookURL, storedPerPage } from "../work/catalog";
import { core } from "./core";
import { toFragment } from "./files";
import { newID, t, titleOf } from "./parts";

const escaped = (text: string): string => text.replace(/[\\`*_[\]<>~|$&]/g, "\\$&");
const prefixed = (text: string, first: string, rest: string): string =>
  first + text.trim().replace(/\n(?=(.?))/g, (_, next) => `\n${next ? rest : rest.trimEnd()}`);

function inlineCode(code: string): string {
  const marks = "`".repeat(1 + Math.max(0, ...(code.match(/`+/g) ?? []).map((run) => run.length)));
  return marks.length > 1 ? `${marks} ${code} ${marks}` : marks + code + marks;
}

function table({ rows }: HTMLTableElement): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;
  const [head = [], ...body] = [...rows].map(({ cells }) =>
    [...cells].map((cell) => inside(cell).replace(/(?<!\\)\|/g, "\\|")),
  );
  return [head, head.map(() => "---"), ...body].map(line).join("");
}

const inside = (node: Node): string => [...node.childNodes].map(markdownOf).join("");

/** Marks where a cell stands in the prose. No page has this character. */
const cut = "\0";
/** Controls, pictures, and what would give an exercise away. */
const leftOut =
  "button, input, figure, nav, noscript, img, .folded-outline, .eyebrow, .help, .exercise-head, .engine-note, .work-note, .entries, [role=doc-backlink]";

/** A page holds its prose only as HTML, so this turns that back into Markdown. */
function markdownOf(node: Node): string {
  if (node instanceof Text) {
    const betweenBlocks = /^\s*\n\s*$/.test(node.data) && !node.parentElement?.matches("p, em, strong, a");
    return betweenBlocks ? "" : escaped(node.data);
  }
  if (!(node instanceof Element) || node.matches(leftOut)) return "";
  if (node.matches("[data-cell]")) return cut + node.getAttribute("data-cell") + cut;
  const text = node.textContent ?? "";
  const tag = node.localName;
  if (node.matches(".math, [data-tex]")) {
    const tex = decodeURIComponent(node.getAttribute("data-source") ?? "") || text;
    return node.matches('.display, [data-tex="display"]') ? `\n$$\n${tex}\n$$\n\n` : `$${tex}$`;
  }
  // Each note stands alone, so a footnote's mark could not find its text.
  if (node.matches(".footnote-mark")) return `<sup>${text}</sup>`;
  if (node.matches("kbd, sub, sup, mark")) return `<${tag}>${inside(node)}</${tag}>`;
  if (/^h[1-6]$/.test(tag)) return tag === "h1" ? "" : `${"#".repeat(Number(tag[1]))} ${inside(node)}\n\n`;
  if (node instanceof HTMLTableElement) return `${table(node)}\n`;
  if (node.matches("ul, ol, .predict-choices")) {
    const start = Number(node.getAttribute("start") ?? 1);
    const items = [...node.children].map((item, i) => {
      const mark = tag === "ol" ? `${start + i}. ` : "- ";
      return prefixed(inside(item), mark, " ".repeat(mark.length));
    });
    return `${node.closest("li") ? "\n" : ""}${items.join("\n")}\n\n`;
  }
  const forms: Record<string, () => string> = {
    pre: () => `\n${fenced("", text)}\n\n`,
    code: () => inlineCode(text),
    strong: () => `**${inside(node)}**`,
    em: () => `*${inside(node)}*`,
    del: () => `~~${inside(node)}~~`,
    a: () =>
      !node.hasAttribute("href")
        ? inside(node)
        : `[${inside(node)}](<${new URL((node as HTMLAnchorElement).href).href.replace(here, "")}>)`,
    br: () => "\\\n",
    hr: () => "---\n\n",
    blockquote: () => `${prefixed(inside(node), "> ", "> ")}\n\n`,
  };
  const markdown = forms[tag]?.() ?? inside(node);
  return node.matches("p, summary, .pane-name, .predict-label") ? `${markdown}\n\n` : markdown;
}

/** The notebook is in the same folder, so links within the book stay relative. */
const here = new URL(".", location.href).href;

/** It keeps to the cells that it uses in the lesson, so that it prints what it does there. */
function entryOf({ id, source, stdin, shape, uses, replays, options }: Cell): Entry {
  const [call, show] = [options.call || undefined, options.show || undefined];
  return newEntry(
    "cell",
    { source, stdin, shape },
    { id, uses: replays ? undefined : uses.map((used) => used.id), call, show },
  );
}

/** Leaves out each input and shape that the cell before gives anyway. */
function tidied(entries: Entry[]): Entry[] {
  let last = "";
  return sharingInputs(entries).map((entry) => {
    if (!isCell(entry)) return entry;
    const { shape = "", ...draft } = entry.draft;
    const same = shape === last;
    last = shape;
    return same ? { ...entry, draft } : entry;
  });
}

/** Asks which notebook to copy to. */
function offerCopy(title: string, about: string, entries: Entry[]): void {
  const { shelf } = core;
  const notebooks = shelf
    .all()
    .filter(([[id = ""], { deleted }]) => !deleted && !isAdditions(id))
    .sort(([, a], [, b]) => b.at - a.at)
    .map(([[id], record]) => new Option(titleOf(record), id));
  const picker = element("select", { "aria-label": t("copyTo") }, new Option(t("new"), ""), ...notebooks);
  const report = element("div", { class: "work-report", role: "status" });
  const copy = async (): Promise<void> => {
    const id = picker.value || newID();
    const stored = shelf.get([id]);
    if (stored.packed) shelf.update([id], await unpacker(stored));
    if (stored.entries.length + entries.length > maxEntries)
      return report.replaceChildren(t("tooMany", { limit: maxEntries }));
    const notebook = new Notebook(shelf, id, { title, at: 0, entries: [] });
    // The first cell must not take on the input of what is there already. With nothing above, it needs no `uses`.
    const first = entries.findIndex(isCell);
    const own = tidied(entries).map((entry, i) =>
      i !== first ? entry : picker.value ? (entries[i] ?? entry) : { ...entry, uses: undefined },
    );
    notebook.add(own);
    notebook.close();
    const { record } = notebook;
    // Where the notebook's page cannot read the copy, the link carries it there.
    const carried =
      storedPerPage || shelf.trouble
        ? await toFragment({ title: record.title, entries: current(record.entries) })
        : "";
    const link = element(
      "a",
      { href: carried ? notebookURL() + carried : notebookURL(id), "data-role": "copied" },
      t("openCopy", { name: titleOf(notebook.record) }),
    );
    row.remove();
    report.replaceChildren(`${t("copied")} `, link);
    link.focus();
    await packShelf(shelf, id);
  };
  const row = element(
    "div",
    { class: "dialog-row" },
    picker,
    actionButton(
      "confirm-copy",
      t("copy"),
      () => void copy().catch((error) => report.replaceChildren(reason(error))),
    ),
  );
  openDialog("copy-to-notebook", t("copyTitle"), element("p", {}, about), row, report);
}

export function copyCell(title: string, cell: Cell): void {
  offerCopy(`${title}: ${cell.id}`, t("copyCellAbout"), [...cell.uses, cell].map(entryOf));
}

export function copyLesson(title: string, cells: readonly Cell[], additions: Notebook): void {
  const parts = inside(find(document, "main article")).split(cut);
  const entries = parts.flatMap((part, i): Entry[] => {
    const cell = i % 2 === 1 ? cells.find(({ id }) => id === part) : undefined;
    if (!cell) {
      const source = part.trim();
      return source ? [newEntry("note", { source })] : [];
    }
    let { stdin, shape } = cell;
    const added = current(additions.entries(cell.id)).map((entry) => {
      ({ stdin = stdin, shape = shape } = entry.draft);
      return {
        ...entry,
        under: undefined,
        draft: isCell(entry) ? { ...entry.draft, stdin, shape } : entry.draft,
      };
    });
    return [entryOf(cell), ...added];
  });
  offerCopy(title, t("copyLessonAbout"), entries);
}
