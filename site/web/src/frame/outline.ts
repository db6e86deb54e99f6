import { followScroll } from "../lib/dom";

/** The height on screen, just under the top bar, at which the reader is taken to be reading. */
export const readingLine = 100;

/** Each section of the page with its link in the outline. */
export function sections(): { heading: HTMLElement; link: HTMLAnchorElement }[] {
  return [...document.querySelectorAll<HTMLAnchorElement>(".rail .outline a")].flatMap((link) => {
    const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return heading ? [{ heading, link }] : [];
  });
}

/** Lights the section being read in the outline. */
export function attachOutline(): void {
  const all = sections();
  // On a low screen, a late lesson's outline would lie below the rail's end.
  const entry = document.querySelector('.rail [aria-current="page"]')?.parentElement;
  const rail = entry?.closest(".rail");
  if (entry && rail) {
    rail.scrollTop = Math.min(entry.offsetTop, entry.offsetTop + entry.offsetHeight - rail.clientHeight);
  }
  followScroll(() => {
    const current = all.filter(({ heading }) => heading.getBoundingClientRect().top <= readingLine).at(-1);
    for (const section of all) {
      if (section === current) section.link.setAttribute("aria-current", "location");
      else section.link.removeAttribute("aria-current");
    }
  });
}
