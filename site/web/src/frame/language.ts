import { anchored, onArrival } from "../lib/arrival";
import { followScroll } from "../lib/dom";
import { readingLine, sections } from "./outline";

/** Puts the reading line as far into the same paragraph as it was in the other language. */
function returnToPlace(blocks: Element[], marks: Element[], place: number): void {
  const mark = anchored() ?? marks[0];
  const indexOf = (inner?: Element): number => blocks.findIndex((block) => block.contains(inner ?? null));
  // A translation with fewer paragraphs must not carry the reader past the next heading or cell.
  const next = marks.map(indexOf).find((index) => index > indexOf(mark)) ?? blocks.length - 1;
  const box = blocks[Math.min(indexOf(mark) + Math.floor(place), next)]?.getBoundingClientRect();
  if (box) scrollBy(0, box.top + (place % 1) * box.height - readingLine);
}

/** Points the language switch at the twin of the paragraph that the reader is at. */
export function attachLanguageSwitch(): void {
  const link = document.querySelector<HTMLAnchorElement>('a[data-action="language"]');
  const title = document.querySelector("h1");
  const article = title?.closest("article");
  if (!link || !title || !article) return;

  const twins = new Map<Element, string>([[title, ""]]);
  for (const section of sections()) {
    if (section.link.dataset.twin) twins.set(section.heading, section.link.dataset.twin);
  }
  for (const cell of document.querySelectorAll("[data-cell]")) twins.set(cell, cell.id);
  const marks = [...article.querySelectorAll("h1, [data-heading], [data-cell]")].filter((mark) =>
    twins.has(mark),
  );
  const blocks = (): Element[] => [...article.children];

  /** The last heading or cell that the reader has reached, and how many blocks they are past its start. */
  const place = (): string => {
    const all = blocks();
    const at = all.findIndex((block) => block.getBoundingClientRect().bottom > readingLine);
    const box = all[at]?.getBoundingClientRect();
    const above = all.slice(0, at + 1);
    const mark = marks.filter((each) => above.some((block) => block.contains(each))).at(-1);
    if (!box || !mark || scrollY === 0) return "";
    const past = at - above.findIndex((block) => block.contains(mark));
    const into = Math.min(Math.max(readingLine - box.top, 0) / box.height, 0.999);
    const twin = twins.get(mark);
    return `?place=${(past + into).toFixed(3)}${twin ? `#${encodeURIComponent(twin)}` : ""}`;
  };
  const page = link.href;
  const point = (): void => {
    // A shared link or a problem's id, unlike a place, is the same in both languages.
    link.href =
      page + (/^#\w+=/.test(location.hash) || article.dataset.role === "problems" ? location.hash : place());
  };
  followScroll(point);
  link.addEventListener("click", point);
  onArrival("place", (values) => returnToPlace(blocks(), marks, Number(values.get("place")) || 0));
}
