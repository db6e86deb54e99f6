import { readingLine } from "../frame/outline";
import { followScroll } from "../lib/dom";
import { linkMark } from "../share/link";
import { thisPage } from "./catalog";
import { pageStore } from "./store";

/** Leads to the heading where the reader left a lesson, in whichever language. */
export const continueHash = "#page:continue";

/** A section that is in view for less was only scrolled past. */
const stayMillis = 3000;

/** Remembers how far the reader is in this lesson, and whether they have reached its end. */
export function attachReading(): void {
  const article = document.querySelector("main article");
  if (!article || thisPage === "" || thisPage === "index") return;
  const headings = [...article.querySelectorAll<HTMLElement>("[data-heading]")];
  if (location.hash === continueHash) {
    const left = headings.find(
      ({ dataset }) => Number(dataset.heading) === pageStore.get([thisPage]).heading,
    );
    location.replace(`#${left ? encodeURIComponent(left.id) : "page:text"}`);
  }

  const save = (heading: number, finished: boolean): void =>
    pageStore.update([thisPage], (record) => ({ ...record, at: Date.now(), heading, finished }));
  let place = { heading: -1, atEnd: false, since: 0 };
  /** The record as it would be if only the places where the reader stayed counted. */
  let settled = pageStore.get([thisPage]);
  const stayedAt = new Set<number>();
  const settle = (): void => {
    if (place.heading < 0 || performance.now() - place.since < stayMillis) return;
    stayedAt.add(place.heading);
    if (!place.atEnd) settled = pageStore.get([thisPage]);
  };
  followScroll(() => {
    // A visit to a link changes nothing.
    if (location.hash.startsWith(linkMark)) return;
    const current = headings.filter((heading) => heading.getBoundingClientRect().top <= readingLine).at(-1);
    const heading = Number(current?.dataset.heading ?? 0);
    const atEnd = article.getBoundingClientRect().bottom <= innerHeight;
    if (heading === place.heading && atEnd === place.atEnd) return;
    settle();
    place = { heading, atEnd, since: performance.now() };
    if (!document.querySelector("dialog")) save(heading, pageStore.get([thisPage]).finished || atEnd);
  });
  // Whoever skipped most of the lesson on the way to its foot came for this button.
  document.querySelector('.colophon [data-action="work"]')?.addEventListener("click", () => {
    if (place.heading >= 0 && stayedAt.size <= headings.length / 2) save(settled.heading, settled.finished);
  });
}
