import type { Cell } from "../cell/cell";
import { served } from "../lib/page";
import { browserEngine } from "./browser/browser";
import { attachLoading } from "./browser/progress";
import type { Engine } from "./engine";
import { serverEngine } from "./server";
import { t } from "./words";

/** A page that the playground serves uses the playground, and any other runs code itself. */
export function chooseEngine(): Engine {
  return served ? serverEngine : browserEngine;
}

export function attachEngine(cells: readonly Cell[]): void {
  if (!served && (cells.length > 0 || document.querySelector('[data-role="notebook"]'))) attachLoading();
}

/** Says what made a result, and where: "yaegi in this browser". */
export function describeEngine(engine: string): string {
  return t(served ? "onPlayground" : "inBrowser", { engine: engine === "go" ? "Go" : engine });
}
