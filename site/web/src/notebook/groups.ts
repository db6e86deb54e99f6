import { element } from "../lib/dom";

const groupSize = 10;
/** So many groups at the top count as near the screen wherever it is. */
const nearGroups = 2;

/**
 * A long list's rows, kept in groups. The browser then passes over whole groups that are far from the
 * screen, where looking at each row would slow every keystroke.
 */
export class Groups {
  readonly element = element("div");
  private readonly near = new WeakSet<Element>();
  private readonly observer: IntersectionObserver;

  /** `onDistance` is called when a group has come near the screen, or gone far from it. */
  constructor(onDistance: () => void) {
    const follow = (changes: IntersectionObserverEntry[]): void => {
      for (const { target, isIntersecting } of changes) this.near[isIntersecting ? "add" : "delete"](target);
      onDistance();
    };
    this.observer = new IntersectionObserver(follow, { rootMargin: "100% 0px" });
  }

  isFar(place: number): boolean {
    const at = Math.floor(place / groupSize);
    const group = this.element.children[at];
    return at >= nearGroups && !(group && this.near.has(group));
  }

  /** Shows these rows in this order, and moves only those that are out of place. */
  arrange(rows: readonly HTMLElement[]): void {
    const groups = this.element.children;
    rows.forEach((row, place) => {
      const group = groups[Math.floor(place / groupSize)] ?? this.addGroup();
      const there = group.children[place % groupSize] ?? null;
      if (there !== row) group.insertBefore(row, there);
    });
    for (const group of [...groups] as HTMLElement[]) {
      group.style.setProperty("--rows", String(group.childElementCount));
      if (group.childElementCount > 0) continue;
      this.observer.unobserve(group);
      group.remove();
    }
  }

  dispose(): void {
    this.observer.disconnect();
  }

  private addGroup(): Element {
    const group = this.element.appendChild(element("div", { class: "entry-group" }));
    this.observer.observe(group);
    return group;
  }
}
