import type { Overlay } from "../board/board";
import { BoardWalk } from "../model/boardwalk";
import type { AnyWalk } from "../model/timeline";
import { GraphTable, GraphView, isDrawn } from "./graph";
import { GridView } from "./grid";

/** The picture of one search, which draws its walk as it stands. */
export interface Picture {
  element: HTMLElement;
  show(width: number, height: number, extra?: Overlay): void;
}

export function pictureOf(walk: AnyWalk): Picture {
  if (walk instanceof BoardWalk) return new GridView(walk);
  return isDrawn(walk.search) ? new GraphView(walk) : new GraphTable(walk);
}
