/**
 * Takes the named values out of the page's address, where a link has put them to say more than an
 * anchor can. `arrive` gets them once the browser has done its own scrolling.
 */
export function onArrival(name: string, arrive: (values: URLSearchParams) => void): void {
  const values = new URLSearchParams(location.search);
  if (!values.has(name)) return;
  history.replaceState(history.state, "", location.pathname + location.hash);
  addEventListener("load", () => requestAnimationFrame(() => arrive(values)));
}

/** The element that the address's anchor names. */
export function anchored(): HTMLElement | null {
  return document.querySelector(":target");
}
