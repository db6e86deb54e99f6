/** Finds an element that the page's template always has. */
export function find<E extends Element = HTMLElement>(root: ParentNode, selector: string): E {
  const found = root.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Makes an element. String children become text, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Makes an element of a drawing. */
export function svgElement(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Calls update now, and at most once a frame while the page scrolls or resizes. */
export function followScroll(update: () => void): void {
  let waiting = false;
  const schedule = (): void => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      update();
    });
  };
  addEventListener("scroll", schedule, { passive: true });
  addEventListener("resize", schedule);
  update();
}

/** Calls update in the frame after each change of an element's width. */
export function followWidth(target: HTMLElement, update: () => void): void {
  let width = 0;
  new ResizeObserver(() => {
    if (target.clientWidth !== width) requestAnimationFrame(update);
    width = target.clientWidth;
  }).observe(target);
}

/**
 * Returns the function that puts other text in a text box. The browser would go on undoing the old
 * text's edits in the new, so undo stops there.
 */
export function textReplacer(area: HTMLTextAreaElement): (text: string) => void {
  let floor: string | undefined;
  let mayRedo = true;
  area.addEventListener("beforeinput", (event) => {
    const [undo, redo] = [event.inputType === "historyUndo", event.inputType === "historyRedo"];
    if ((undo && area.value === floor) || (redo && !mayRedo)) event.preventDefault();
    else mayRedo = true;
  });
  return (text) => {
    if (area.value === text) return;
    area.value = text;
    [floor, mayRedo] = [area.value, false];
  };
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
