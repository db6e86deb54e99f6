import type { Trace } from "../engine/trace";
import { Walk } from "./walk";

/** What one press of Forward covers. */
export type Unit = "cell" | "line";

/** Numbers the steps of a trace in either unit. A position counts the lines that have run. */
export class Timeline {
  readonly walks: Walk[];
  private readonly stops: number[];

  constructor(
    readonly trace: Trace,
    failed: boolean,
  ) {
    this.walks = trace.scene.searches.map((search) => new Walk(search, trace, failed));
    this.stops = this.walks.flatMap(({ stops }) => stops);
  }

  length(unit: Unit): number {
    return unit === "cell" ? this.stops.length : this.trace.steps.length;
  }

  position(unit: Unit, at: number): number {
    return unit === "cell" ? (this.stops[at] ?? 0) : at + 1;
  }

  /** The first step that ends at or after a position. */
  stepAt(unit: Unit, position: number): number {
    return unit === "cell" ? this.stops.findIndex((stop) => stop >= position) : position - 1;
  }

  /** The search that a position lies in, brought to that position. */
  walkAt(position: number): Walk | undefined {
    const walk = this.walks.find(({ search }) => position <= search.to);
    walk?.seek(position);
    return walk;
  }
}
