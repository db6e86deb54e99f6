import { find } from "../lib/dom";
import { lang } from "../lib/page";
import { translator } from "../lib/translate";
import { flood } from "../model/flood";
import messages from "./messages.json";

/** The cover is in every language of the book, so there the maze speaks the browser's. */
const wanted = navigator.language.startsWith("ko") ? "ko" : "en";
const spoken = document.querySelector(`.editions > [lang="${wanted}"]`) ? wanted : lang;
const t = translator(messages, spoken);

/** The search shows a ring each tick, then draws the route, rests, and begins again. */
const tickMillis = 110;
const restTicks = 40;

const arrows: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Plays the search that the builder drew, and lets the reader paint its walls. */
export function attachMaze(figure: HTMLElement): void {
  const board = find<SVGSVGElement & HTMLElement>(figure, "svg");
  const status = find(figure, '[role="status"]');
  const pause = find(figure, '[data-action="pause"]');
  const restore = find(figure, '[data-action="restore"]');
  const squares = [...board.querySelectorAll("g")];
  const columns = Number(figure.dataset.columns);
  const original = squares.map((square) => square.classList.contains("wall"));
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");

  let walls = [...original];
  let search = flood(walls, columns);
  let tick = Number.POSITIVE_INFINITY;
  let paused = false;
  let cursor = 1;
  /** What a drag in progress turns cells into. */
  let brush: boolean | undefined;

  const rings = (): number => Math.max(1, ...search.distance);
  const end = (): number => rings() + search.route.length / 2;
  const draw = (): void => {
    const farthest = rings();
    const route = new Set([...search.route].reverse().slice(0, Math.max(0, (tick - farthest) * 2)));
    squares.forEach((square, cell) => {
      const distance = search.distance[cell] ?? -1;
      const reached = distance >= 0 && distance <= tick;
      square.classList.toggle("wall", walls[cell]);
      square.classList.toggle("reached", reached);
      square.classList.toggle("front", distance === tick);
      square.classList.toggle("on-route", route.has(cell));
      square.classList.toggle("cursor", cell === cursor);
      square.style.setProperty("--depth", `${Math.round((100 * Math.max(0, distance)) / farthest)}%`);
      find(square, "text").textContent = reached ? String(distance) : "";
    });
  };
  const verdict = (): string =>
    search.route.length > 0 ? t("route", { moves: search.route.length - 1 }) : t("noRoute");
  /** An edit shows its whole result at once, and the rest that follows leaves time to read it. */
  const repaint = (): void => {
    search = flood(walls, columns);
    tick = end();
    status.textContent = verdict();
    draw();
  };
  const paint = (cell: number, wall: boolean): void => {
    if (cell <= 0 || cell >= walls.length - 1 || walls[cell] === wall) return;
    walls[cell] = wall;
    cursor = cell;
    repaint();
  };
  const cellAt = ({ clientX, clientY }: MouseEvent): number =>
    squares.indexOf(document.elementFromPoint(clientX, clientY)?.closest("g") as SVGGElement);

  // A finger may be scrolling the page, so it paints with a tap, or by moving sideways.
  let tapped = -1;
  board.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event);
    if (event.button !== 0 || cell < 0) return;
    board.setPointerCapture(event.pointerId);
    brush = !walls[cell];
    tapped = cell;
    if (event.pointerType !== "touch") paint(cell, brush);
  });
  board.addEventListener("pointermove", (event) => {
    const cell = brush === undefined ? tapped : cellAt(event);
    if (brush === undefined || cell === tapped) return;
    if (event.pointerType === "touch" && Math.floor(cell / columns) !== Math.floor(tapped / columns)) return;
    paint(tapped, brush);
    paint(cell, brush);
  });
  board.addEventListener("pointerup", () => {
    if (brush !== undefined) paint(tapped, brush);
    brush = undefined;
  });
  board.addEventListener("pointercancel", () => {
    brush = undefined;
  });
  board.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const [row, column] = [Math.floor(cursor / columns) + arrow[0], (cursor % columns) + arrow[1]];
      if (column >= 0 && column < columns && squares[row * columns + column]) cursor = row * columns + column;
      draw();
    } else if (event.key === " " || event.key === "Enter") paint(cursor, !walls[cursor]);
    else return;
    event.preventDefault();
    const place = t(walls[cursor] ? "wallAt" : "openAt", {
      row: Math.floor(cursor / columns),
      column: cursor % columns,
    });
    status.textContent = `${verdict()} ${place}`;
  });
  pause.addEventListener("click", () => {
    paused = !paused;
    pause.textContent = t(paused ? "play" : "pause");
  });
  restore.addEventListener("click", () => {
    walls = [...original];
    repaint();
  });

  if (spoken !== lang) {
    figure.lang = spoken;
    status.textContent = verdict();
    find(figure, ".needs-scripts").replaceChildren(`${t("invite")} `, pause, " ", restore);
    pause.textContent = t("pause");
    restore.textContent = t("restore");
  }
  board.tabIndex = 0;
  board.setAttribute("role", "application");
  board.setAttribute("aria-label", t("paintable"));
  stillness.addEventListener("change", repaint);
  addEventListener("beforeprint", repaint);
  if (!stillness.matches) tick = 0;
  draw();
  setInterval(() => {
    if (paused || stillness.matches || brush !== undefined || document.hidden) return;
    tick = tick < end() + restTicks ? Math.floor(tick) + 1 : 0;
    if (tick <= end() + 1) draw();
  }, tickMillis);
}
