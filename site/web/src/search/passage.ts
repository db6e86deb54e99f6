// Opening a result: the page scrolls to the words that were found, and marks them.
import { element } from "../lib/dom";
import { type Hit, literalPattern } from "../model/search";

const maxWords = 6;

/** What a result's link says after its page. The words are as the text has them, first match first. */
export function describePassage({ passage, shown }: Hit): URLSearchParams {
  const words = [...new Set(passage.text.match(shown))].slice(0, maxWords);
  const values = new URLSearchParams(words.map((word) => ["find", word]));
  if (passage.code && words.length > 0) {
    values.set("line", String(passage.text.slice(0, passage.text.search(shown)).split("\n").length - 1));
  }
  return values;
}

/** The text of the section that `start` begins or is in, from there on: its prose, or else its listings. */
function textFrom(start: Element, listings: boolean): Text[] {
  const walker = document.createTreeWalker(start.closest("article") ?? start);
  walker.currentNode = start;
  const texts: Text[] = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof HTMLElement && node.dataset.heading) break;
    const parent = node.parentElement;
    const unindexed =
      "[data-cell], [inert], .folded-outline, .help, .sample, button, svg, noscript, h1, [data-heading]";
    if (
      node instanceof Text &&
      parent &&
      !parent.closest(unindexed) &&
      !!parent.closest("pre") === listings
    ) {
      texts.push(node);
    }
  }
  return texts;
}

/** Marks each match, which may run over several nodes, and returns the first. */
function mark(texts: Text[], pattern: RegExp): HTMLElement | undefined {
  let length = 0;
  const starts = texts.map((text) => {
    length += text.length;
    return length - text.length;
  });
  let first: HTMLElement | undefined;
  // From the end, so that the offsets before it hold.
  for (const match of [
    ...texts
      .map((text) => text.data)
      .join("")
      .matchAll(pattern),
  ].reverse()) {
    for (const [i, text] of [...texts.entries()].reverse()) {
      const offset = match.index - (starts[i] ?? 0);
      const [from, to] = [Math.max(offset, 0), Math.min(offset + match[0].length, text.length)];
      if (from >= to || !text.data.slice(from, to).trim()) continue;
      const range = new Range();
      range.setStart(text, from);
      range.setEnd(text, to);
      first = element("mark", { class: "found" });
      range.surroundContents(first);
    }
  }
  return first;
}

function clearMarks(): void {
  for (const found of document.querySelectorAll("mark.found")) found.replaceWith(...found.childNodes);
  for (const band of document.querySelectorAll(".found-line")) band.remove();
}

/** An editor owns its text, so a band lies over the line instead. */
function markLine(editor: Element, line: number): HTMLElement {
  const band = element("mark", { class: "found-line" });
  band.style.setProperty("--line", String(line));
  editor.append(band);
  editor.addEventListener("focusin", () => band.remove(), { once: true });
  return band;
}

/** Shows the passage that describePassage told of, which starts at `anchor`. */
export function showPassage(anchor: Element | null, values: URLSearchParams): void {
  clearMarks();
  const start = anchor ?? document.querySelector("h1");
  const words = values.getAll("find").filter((word) => word.trim());
  if (!start || words.length === 0) return;
  const editor = values.has("line") && start.querySelector('[data-role="editor"]');
  const pattern = new RegExp(
    words
      .slice(0, maxWords)
      .sort((a, b) => b.length - a.length)
      .map(literalPattern)
      .join("|"),
    "giu",
  );
  const found = editor
    ? markLine(editor, Number(values.get("line")))
    : mark(textFrom(start, values.has("line")), pattern);
  for (let fold = found?.closest("details"); fold; fold = fold.parentElement?.closest("details"))
    fold.open = true;
  found?.scrollIntoView({ block: "center", inline: "nearest" });
}
