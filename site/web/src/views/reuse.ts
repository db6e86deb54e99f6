// A step changes little, and the browser has far less to do for elements that are kept than for new ones.

/** Gives a parent that many children, keeping those that it has, and returns them. */
export function reuse(parent: HTMLElement, count: number, make: () => HTMLElement): HTMLElement[] {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  while (parent.childElementCount < count) parent.append(make());
  return [...parent.children] as HTMLElement[];
}

/** Sets the text of an element that holds nothing else. */
export function setText(target: Element, text: string): void {
  const node = target.firstChild;
  if (!node) target.append(text);
  else if (node.nodeValue !== text) node.nodeValue = text;
}

/** Sets an attribute only if it differs, since setting it at all has the browser work out styles again. */
export function setAttribute(target: Element, name: string, value: string): void {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}
