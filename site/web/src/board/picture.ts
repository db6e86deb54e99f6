import { type Board, cellSize, type Overlay } from "./board";
import { BoardCanvas } from "./canvas";
import { onThemeChange } from "./palette";

export interface PictureOptions {
  /** What a screen reader says. Without it the picture is decoration. */
  label?: string;
  overlay?: Overlay;
  /** The most room that it may take, in CSS pixels. */
  width?: number;
  height?: number;
}

/** A still picture of a board. It follows the theme for as long as it is in the page. */
export function picture(board: Board, options: PictureOptions = {}): HTMLElement {
  const { label, overlay = {}, width = 320, height = 240 } = options;
  const canvas = new BoardCanvas();
  const draw = (): void => canvas.draw(board, overlay, cellSize(board, width, height));
  const stop = onThemeChange(() => (canvas.element.isConnected ? draw() : stop()));
  draw();
  if (label) Object.assign(canvas.element, { role: "img", ariaLabel: label });
  else canvas.element.setAttribute("aria-hidden", "true");
  return canvas.element;
}
