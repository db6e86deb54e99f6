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
  followScroll(() => {
    const current = all.filter(({ heading }) => heading.getBoundingClientRect().top <= readingLine).at(-1);
    for (const section of all) {
      if (section === current) section.link.setAttribute("aria-current", "location");
      else section.link.removeAttribute("aria-current");
    }
  });
}
