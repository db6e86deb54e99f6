/** Lights up all that a lesson builds on, while it is pointed at or has the focus. */
export function attachMap(map: HTMLElement): void {
  const lines = [...map.querySelectorAll("path")];
  const stops = [...map.querySelectorAll("li")];
  const light = (target: EventTarget | null): void => {
    const stop = target instanceof Element ? target.closest("li") : null;
    const needed = new Set([stop?.dataset.lesson]);
    for (const lesson of needed)
      for (const { dataset } of lines) if (dataset.to === lesson) needed.add(dataset.from);
    for (const line of lines) line.classList.toggle("lit", needed.has(line.dataset.to));
    for (const each of stops) each.classList.toggle("lit", needed.has(each.dataset.lesson));
  };
  for (const type of ["pointerover", "focusin"]) map.addEventListener(type, ({ target }) => light(target));
  for (const type of ["pointerleave", "focusout"]) map.addEventListener(type, () => light(null));
}
