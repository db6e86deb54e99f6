/** What a pointer does on a picture. */
export interface Strokes {
  begin(event: PointerEvent): void;
  move(event: PointerEvent): void;
  end(): void;
}

/** A finger that rests this long is painting, wherever it goes next. */
const holdMillis = 250;
/** How far a finger may stray and still be at rest, in CSS pixels. */
const slop = 8;

/**
 * Turns pointer events into strokes. A finger that sets off up or down scrolls the page and paints
 * nothing; one that taps, sets off sideways or rests first paints.
 */
export function followStrokes(surface: HTMLElement, strokes: Strokes): void {
  let down: PointerEvent | undefined;
  let painting = false;
  let hold: number | undefined;
  const begin = (): void => {
    if (!down || painting) return;
    painting = true;
    strokes.begin(down);
  };
  const end = (): void => {
    clearTimeout(hold);
    if (painting) strokes.end();
    [down, painting] = [undefined, false];
  };

  surface.addEventListener("pointerdown", (event) => {
    end();
    // A second finger means a pinch.
    if (event.button !== 0 || !event.isPrimary) return;
    down = event;
    surface.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") begin();
    else hold = setTimeout(begin, holdMillis);
  });
  surface.addEventListener("pointermove", (event) => {
    if (event.pointerId !== down?.pointerId) return;
    const [across, along] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
    if (!painting && Math.max(across, along) > slop) {
      if (across > along) begin();
      else end();
    }
    if (painting) strokes.move(event);
  });
  surface.addEventListener("pointerup", begin);
  for (const type of ["pointercancel", "lostpointercapture"]) surface.addEventListener(type, end);
  for (const type of ["touchmove", "contextmenu"])
    surface.addEventListener(type, (event) => painting && event.preventDefault(), { passive: false });
}
