import type { Reading } from "../board/board";
import type { Graph, NodeEvent, Search } from "../engine/trace";
import { countBelow } from "./sorted";

/** The ops of a scene's events. */
export const Op = {
  mark: 0,
  unmark: 1,
  push: 2,
  popFront: 3,
  popBack: 4,
  clear: 5,
  pushFront: 6,
  take: 7,
} as const;

const none = -1;
const isPush = (op: number): boolean => op === Op.push || op === Op.pushFront;
const isPop = (op: number): boolean => op === Op.popFront || op === Op.popBack || op === Op.take;
const isMark = (op: number): boolean => op === Op.mark || op === Op.unmark;

/** One entry of the frontier. */
export interface Entry {
  node: number;
  /** Its priority, if the frontier is a heap. */
  priority: number;
  /** Whether it joined in this step. */
  fresh: boolean;
  /** Whether a later event has outdated it. */
  stale: boolean;
}

/** One search over numbered nodes, at any moment of its run: its marks, its frontier and the node in hand. */
export class Walk<Of extends Search | Graph = Search | Graph> {
  /** The positions in the trace at which a usual step ends. */
  readonly stops: number[] = [];
  /** Set while another search has its turn. This one then has nothing in hand. */
  resting = false;

  /** For each event: its step, the event that put the current node in hand, and the first of its usual step. */
  private readonly steps: Int32Array;
  private readonly inHand: Int32Array;
  private readonly stepStart: Int32Array;
  /** For each push, the event that removes its entry. */
  private readonly removedBy: Int32Array;
  /** For each mark or unmark, the mark that it replaced. */
  private readonly replaced: Int32Array;
  private readonly pushes: number[] = [];
  private readonly outdatedBy: Map<number, number>;
  /** For each node, the event that last marked it. */
  private marks: Int32Array | undefined;
  private applied = 0;
  private position = 0;

  /** `finished` is false if the trace ends before the search does. */
  constructor(
    readonly search: Of,
    private readonly events: readonly NodeEvent[],
    private readonly nodeCount: number,
    private readonly finished: boolean,
  ) {
    const { length } = events;
    this.steps = new Int32Array(length);
    this.inHand = new Int32Array(length);
    this.stepStart = new Int32Array(length);
    this.removedBy = new Int32Array(length).fill(length);
    this.replaced = new Int32Array(length);
    this.outdatedBy = new Map(search.stale);
    this.divide();
    if (this.stops.at(-1) !== search.to) this.stops.push(search.to);
  }

  /** Goes to where that many lines have run. */
  seek(position: number): void {
    this.position = position;
    this.marks ??= new Int32Array(this.nodeCount).fill(none);
    const { marks, events, replaced } = this;
    const target = countBelow(this.steps, position);
    for (let at = this.applied; at < target; at++) {
      const event = events[at] as NodeEvent;
      if (!isMark(event[1])) continue;
      replaced[at] = marks[event[2]] ?? none;
      marks[event[2]] = event[1] === Op.mark ? at : none;
    }
    for (let at = this.applied - 1; at >= target; at--) {
      const event = events[at] as NodeEvent;
      if (isMark(event[1])) marks[event[2]] = replaced[at] ?? none;
    }
    this.applied = target;
  }

  /** Goes to the end and back, so that the browser has compiled `seek` before the first long jump. */
  rehearse(): void {
    const { position } = this;
    for (const to of [this.search.to, position]) this.seek(to);
  }

  /** Whether the search has nothing more to do. */
  get over(): boolean {
    return this.finished && this.position >= this.search.to;
  }

  /** The step of the latest event, or -1 before the first. */
  get lastActive(): number {
    return this.steps[this.applied - 1] ?? none;
  }

  get current(): number | undefined {
    return this.events[this.hand]?.[2];
  }

  /** The op that made the current node current. */
  get lastMove(): number | undefined {
    return this.events[this.hand]?.[1];
  }

  /** The entry that this step took from the frontier. */
  get taken(): Entry | undefined {
    const [, op, , , push] = this.events[this.hand] ?? [];
    return op !== undefined && isPop(op) && push !== undefined && push !== none
      ? this.entry(push, this.hand)
      : undefined;
  }

  /** The value that the current node had before this step marked it. */
  get formerMark(): number | undefined {
    return this.lastMove === Op.mark ? this.events[this.replaced[this.hand] ?? none]?.[3] : undefined;
  }

  /** What waits, from the front or the bottom, or in a heap by priority. */
  get frontier(): Entry[] {
    const [front, back]: [Entry[], Entry[]] = [[], []];
    for (const push of this.pushes) {
      if (push >= this.applied) break;
      if ((this.removedBy[push] ?? 0) < this.applied) continue;
      (this.event(push)[1] === Op.pushFront ? front : back).push(this.entry(push, this.applied));
    }
    const entries = front.reverse().concat(back);
    if (this.search.frontier !== "heap") return entries;
    const sign = this.search.highestFirst ? -1 : 1;
    return entries.sort((a, b) => sign * (a.priority - b.priority));
  }

  /** The nodes that joined the frontier in this step, or only those that joined at its front. */
  added(onlyAtFront = false): number[] {
    return this.events
      .slice(this.since, this.applied)
      .filter(([, op]) => (onlyAtFront ? op === Op.pushFront : isPush(op)))
      .map(([, , node]) => node);
  }

  /** The moves of this step: from the current node to what it reached, or else the one that led to it. */
  get moves(): [from: number, to: number][] {
    const moves = new Map<number, number>();
    for (const [, op, node, , parent] of this.events.slice(this.since, this.applied)) {
      const from = this.events[parent]?.[2];
      const reaches = isPush(op) || (op === Op.mark && !(this.taken && node === this.current));
      if (reaches && from !== undefined && from !== node) moves.set(node, from);
    }
    return [...moves].map(([to, from]) => [from, to]);
  }

  /** The goal that the search reached best, once it has. */
  get goal(): number | undefined {
    const { arrival } = this.search;
    return arrival < this.applied ? this.events[arrival]?.[2] : undefined;
  }

  /** The way by which the program came to the current node or, at the end, to the goal. */
  get route(): number[] {
    let at = this.over ? this.search.arrival : this.hand;
    if (this.events[at]?.[1] === Op.unmark) at = this.replaced[at] ?? none;
    const nodes: number[] = [];
    for (; at !== none; at = this.event(at)[4]) {
      if (this.event(at)[2] !== nodes.at(-1)) nodes.push(this.event(at)[2]);
    }
    return nodes.reverse();
  }

  /** Whether any node is ever reached from another. */
  get hasRoutes(): boolean {
    return this.events.some(([, op, , , parent]) => !isPop(op) && parent !== none);
  }

  read(node: number): Reading {
    const mark = this.marks?.[node] ?? none;
    if (mark === none) return undefined;
    return this.search.marks === "visited" ? true : this.event(mark)[3];
  }

  /** Where a mark lies on the colour scale, from 0 to 1. */
  heat(reading: number | true): number {
    const { min, max } = this.search;
    return reading === true ? 0.5 : (reading - min) / Math.max(1, max - min);
  }

  protected hasHappened(event: number): boolean {
    return event < this.applied;
  }

  private get hand(): number {
    return this.over || this.resting ? none : (this.inHand[this.applied - 1] ?? none);
  }

  private get since(): number {
    return this.over || this.resting ? this.applied : (this.stepStart[this.applied - 1] ?? 0);
  }

  private event(at: number): NodeEvent {
    return this.events[at] as NodeEvent;
  }

  private entry(push: number, before: number): Entry {
    const [, , node, priority] = this.event(push);
    return {
      node,
      priority,
      fresh: push >= this.since,
      stale: (this.outdatedBy.get(push) ?? before) < before,
    };
  }

  /** Divides the events into usual steps, and notes how long each entry waits. */
  private divide(): void {
    const takes = this.search.step === "take";
    const { events, pushes, removedBy, stops } = this;
    let [hand, stepStart, waiting, cleared] = [none, 0, 0, 0];
    for (let at = 0; at < events.length; at++) {
      const event = events[at] as NodeEvent;
      const step = event[0];
      const op = event[1];
      const parent = event[4];
      // With nothing waiting, what no node led to is a new start, as on the next island.
      const isRoot = parent === none && (isPush(op) || (op === Op.mark && event[2] !== events[hand]?.[2]));
      const restarts = takes && isRoot && hand !== none && waiting === 0;
      const begins = takes ? isPop(op) : isMark(op);
      if (isPush(op)) {
        pushes.push(at);
        waiting++;
      } else if (isPop(op) && parent !== none) {
        removedBy[parent] = at;
        waiting--;
      } else if (op === Op.clear) {
        for (const push of pushes.slice(cleared)) removedBy[push] = Math.min(removedBy[push] ?? at, at);
        [waiting, cleared] = [0, pushes.length];
      }
      if (begins || restarts) {
        hand = begins ? at : none;
        stepStart = at;
      }
      this.steps[at] = step;
      this.inHand[at] = hand;
      this.stepStart[at] = stepStart;
      if ((begins || restarts) && stops.at(-1) !== step + 1) stops.push(step + 1);
      else stops[Math.max(0, stops.length - 1)] = step + 1;
    }
  }
}

/** A search of a graph, whose nodes are numbered already. */
export class GraphWalk extends Walk<Graph> {
  constructor(graph: Graph, finished: boolean) {
    super(graph, graph.events, graph.nodes.length, finished);
  }

  get goals(): readonly number[] {
    return this.search.goals;
  }
}
