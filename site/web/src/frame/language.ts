import { followScroll } from "../lib/dom";
import { readingLine, sections } from "./outline";

function distanceFromReader(place: HTMLElement): number {
  const { top, bottom } = place.getBoundingClientRect();
  return Math.max(top - readingLine, readingLine - bottom, 0);
}

/** Points the language switch at the twin of the section or cell that the reader is at. */
export function attachLanguageSwitch(): void {
  const link = document.querySelector<HTMLAnchorElement>('a[data-action="language"]');
  const title = document.querySelector("h1");
  if (!link || !title) return;

  const twins = new Map<HTMLElement, string>([[title, ""]]);
  for (const section of sections()) {
    if (section.link.dataset.twin) twins.set(section.heading, section.link.dataset.twin);
  }
  for (const cell of document.querySelectorAll<HTMLElement>("[data-cell]")) twins.set(cell, cell.id);

  const point = (): void => {
    const nearest = [...twins.keys()].reduce((a, b) =>
      distanceFromReader(b) < distanceFromReader(a) ? b : a,
    );
    const page = link.href.split("#")[0];
    const twin = twins.get(nearest);
    // A shared link or a notebook, unlike a place, is the same in both languages.
    if (/^#\w+=/.test(location.hash)) link.href = page + location.hash;
    else link.href = twin ? `${page}#${encodeURIComponent(twin)}` : `${page}`;
  };
  followScroll(point);
  link.addEventListener("click", point);
}
