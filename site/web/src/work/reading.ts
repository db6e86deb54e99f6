import { readingLine } from "../frame/outline";
import { followScroll } from "../lib/dom";
import { thisPage } from "./catalog";
import { pageStore } from "./store";

/** Leads to the heading where the reader left a lesson, in whichever language. */
export const continueHash = "#page:continue";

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

  let saved = "";
  followScroll(() => {
    const current = headings.filter((heading) => heading.getBoundingClientRect().top <= readingLine).at(-1);
    const heading = Number(current?.dataset.heading ?? 0);
    const atEnd = article.getBoundingClientRect().bottom <= innerHeight;
    if (saved === `${heading} ${atEnd}`) return;
    saved = `${heading} ${atEnd}`;
    pageStore.update([thisPage], (record) => ({
      ...record,
      at: Date.now(),
      heading,
      finished: record.finished || atEnd,
    }));
  });
}
