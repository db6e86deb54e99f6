import { cellSize } from "../board/board";
import { element } from "../lib/dom";
import { BoardWalk } from "../model/boardwalk";
import type { AnyWalk, Round } from "../model/timeline";
import { FrontierView } from "./frontier";
import { pictureOf } from "./picture";

const gap = 16;
const nameHeight = 24;

/** One search, or several that take turns, side by side: their pictures and their frontiers. */
export class RoundView {
  readonly pictures = element("div", { class: "steps-sides" });
  readonly frontiers = element("div", { class: "steps-sides" });
  private readonly sides;

  /** `nameOf` tells searches that lie side by side from each other. */
  constructor(
    readonly round: Round,
    nameOf: (walk: AnyWalk) => string,
  ) {
    this.sides = round.walks.map((walk) => {
      const [picture, frontier] = [pictureOf(walk), new FrontierView(walk)];
      const name = round.walks.length > 1 ? element("p", { class: "steps-side-name" }, nameOf(walk)) : "";
      const box = element("div", {}, name, picture.element);
      this.pictures.append(box);
      this.frontiers.append(element("div", {}, frontier.element));
      return { walk, picture, frontier, box };
    });
  }

  showPictures(width: number, height: number): void {
    const shared = this.sides.length > 1;
    for (const { walk, picture, box } of this.sides) {
      picture.show(this.share(width), shared ? height - nameHeight : height);
      box.toggleAttribute("data-turn", shared && !walk.resting && !walk.over);
    }
  }

  showFrontiers(width: number): void {
    for (const { frontier } of this.sides) frontier.show(this.share(width));
  }

  private share(width: number): number {
    return Math.floor((width + gap) / this.sides.length - gap);
  }
}

/** The height of the tallest board among some rounds. */
export function tallestBoard(rounds: readonly Round[], width: number, height: number): number {
  const boards = rounds.flatMap(({ walks: [walk, other] }) =>
    walk instanceof BoardWalk && !other ? [walk.board] : [],
  );
  return boards.reduce((most, board) => Math.max(most, board.rows * cellSize(board, width, height)), 0);
}
