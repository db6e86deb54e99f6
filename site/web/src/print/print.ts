import { find } from "../lib/dom";

/**
 * Writes each chapter's page number in the contents. No browser has CSS's target-counter yet, but
 * Chromium lets a script measure the pages just before it prints them, on whatever paper was chosen.
 */
function numberContents(book: HTMLElement): void {
  const rows = [...book.querySelectorAll<HTMLAnchorElement>('.print-contents a[href^="#"]')];
  let sheet = find(book, ".print-sheet").getBoundingClientRect().height;
  const top = document.documentElement.getBoundingClientRect().top;
  const pages = rows.map((row) => {
    const chapter = document.getElementById(decodeURIComponent(row.hash.slice(1)));
    const offset = (chapter?.getBoundingClientRect().top ?? Number.NaN) - top;
    const page = offset / sheet;
    sheet = offset / Math.round(page); // the first measure is rounded, and its error would add up
    return page;
  });
  // Every chapter starts a page. If one seems not to, this is not the paper's layout, and no number is better than a wrong one.
  const measured = pages.every((page) => page > 0.5 && Math.abs(page - Math.round(page)) < 0.05);
  rows.forEach((row, i) => {
    row.dataset.page = measured ? String(Math.round(pages[i] ?? 0) + 1) : "";
  });
}

/** The print page's one button, and its page numbers. */
export function attachPrintPage(): void {
  const book = document.querySelector<HTMLElement>(".whole-book");
  if (!book) return;
  find(book, '[data-action="print"]').addEventListener("click", () => print());
  matchMedia("print").addEventListener("change", ({ matches }) => matches && numberContents(book));
}
