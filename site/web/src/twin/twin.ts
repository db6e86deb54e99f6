import { settings } from "../settings/settings";
import { linkMark } from "../share/link";

/** Makes every program's tabs follow the reader's one choice of language. */
export function attachTwins(): void {
  const groups = [...document.querySelectorAll<HTMLElement>(".twin-tabs")];
  const select = (group: Element, language: unknown): void => {
    const tabs = [...group.querySelectorAll("input")];
    const tab = tabs.find(({ value }) => value === language) ?? tabs[0];
    if (tab) tab.checked = true;
  };
  let shown: unknown;
  const follow = (): void => {
    if (shown === settings.current.twin) return;
    shown = settings.current.twin;
    for (const group of groups) select(group, shown);
  };
  // A link to a cell, or to shared code, is about the Go.
  const revealLinked = (): void => {
    const linked = document.getElementById(location.hash.slice(1)) ?? document.querySelector(":target");
    for (const group of groups)
      if (group.parentElement === linked || location.hash.startsWith(linkMark)) select(group, "go");
  };

  for (const group of groups) {
    group.addEventListener("change", ({ target }) => {
      const { value } = target as HTMLInputElement;
      const { top } = group.getBoundingClientRect();
      settings.set({ twin: value === "go" ? undefined : value });
      // The programs above have changed in height.
      scrollBy({ top: group.getBoundingClientRect().top - top, behavior: "instant" });
    });
  }
  settings.on("change", follow);
  addEventListener("hashchange", revealLinked);
  follow();
  revealLinked();
}
