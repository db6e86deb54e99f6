import { type Board, contains, type Overlay, type Point, type Reading } from "../board/board";
import type { SceneEvent, Search, Trace } from "../engine/trace";

/** The ops of a scene's events. */
export const Op = { mark: 0, unmark: 1, push: 2, popFront: 3, popBack: 4, clear: 5 } as const;

/** A cell in a layer. */
export interface Place extends Point {
  layer: number;
}

const none = -1;

/** One search at any moment of its run: its marks, its frontier and the cell in hand. */
export class Walk {
  readonly board: Board;
  /** The positions in the trace at which a usual step ends. */
  readonly stops: number[] = [];
  /** Whether a search with no queue goes from cell to cell by calling itself. */
  readonly recursive: boolean;

  private readonly events: SceneEvent[];
  /** For each event, the one that put the current cell in hand. */
  private readonly inHand: Int32Array;
  /** For each event, the one that led to it: a pop's push, or what was in hand at a push or mark. */
  private readonly cause: Int32Array;
  /** For each event, the first event of its usual step. */
  private readonly stepStart: Int32Array;
  /** For a push that only repeats a waiting entry, the push by which that entry joined. */
  private readonly joined = new Map<number, number>();
  private readonly replaced: Float64Array;
  private readonly marks = new Map<number, Float64Array>();
  private readonly firstSeen = new Map<number, number>();
  private readonly waiting: number[] = [];
  private head = 0;
  private applied = 0;
  private position = 0;

  /** `failed` says that the run ended at a panic or a limit. */
  constructor(
    readonly search: Search,
    private readonly trace: Trace,
    private readonly failed: boolean,
  ) {
    const points = (pairs: [number, number][]): Point[] => pairs.map(([row, col]) => ({ row, col }));
    const { rows, cols, cells: tiles, events } = search;
    const [chess, numbered] = [search.kind === "knight", search.kind === "line"];
    this.board = {
      rows,
      cols,
      chess,
      numbered,
      tiles,
      starts: points(search.starts),
      goals: points(search.goals),
    };
    this.events = events;
    this.inHand = new Int32Array(events.length);
    this.stepStart = new Int32Array(events.length);
    this.cause = new Int32Array(events.length).fill(none);
    this.replaced = new Float64Array(events.length);
    this.recursive = this.link();
    if (this.stops.at(-1) !== search.to) this.stops.push(search.to);
  }

  seek(position: number): void {
    this.position = position;
    while ((this.events[this.applied]?.[0] ?? position) < position) this.apply(this.applied++);
    while ((this.events[this.applied - 1]?.[0] ?? none) >= position) this.undo(--this.applied);
  }

  /** Whether the search has nothing more to do. */
  get over(): boolean {
    const cutShort = (this.failed || this.trace.truncated) && this.search.to >= this.trace.steps.length;
    return this.position >= this.search.to && !cutShort;
  }

  get current(): Place | undefined {
    return this.over || this.hand === none ? undefined : this.place(this.hand);
  }

  /** The op that made the current cell current. */
  get lastMove(): number | undefined {
    return this.events[this.hand]?.[1];
  }

  /** What waits in the queue or stack, oldest first, or the cells of the calls under way. */
  get frontier(): Place[] {
    if (!this.recursive) return this.waiting.slice(this.head).map((event) => this.place(event));
    const depth = this.trace.steps.depth(this.position - 1);
    const calls = this.over ? [] : this.chain(this.hand).filter((event) => this.depth(event) <= depth);
    return calls.map((event) => this.place(event));
  }

  /** What has joined the frontier since the current cell was taken. */
  get fresh(): Place[] {
    const places: Place[] = [];
    for (let event = this.since; event < this.applied && !this.over; event++) {
      if (this.event(event)[1] === Op.push && !this.joined.has(event)) places.push(this.place(event));
    }
    return places;
  }

  /** The moves into another layer: this step's, or at the end the route's. */
  get jumps(): [from: number, to: Place][] {
    const { current, hand, over } = this;
    let moves: [from: Place | undefined, to: Place][];
    if (over) {
      moves = this.route.map((to, i, route) => [route[i - 1], to]);
    } else if (current && this.lastMove === Op.mark) {
      const before = this.recursive ? (this.cause[hand] ?? none) : hand - 1;
      moves = this.isMove(before, hand) ? [[this.place(before), current]] : [];
    } else {
      moves = this.fresh.map((to) => [current, to]);
    }
    return moves.flatMap(([from, to]) =>
      from && from.layer !== to.layer && contains(this.board, to) ? [[from.layer, to]] : [],
    );
  }

  /** Whether the entry at a place in the frontier is one of the fresh ones. */
  isFresh(index: number): boolean {
    const push = this.waiting[this.head + index] ?? none;
    return !this.over && (this.joined.get(push) ?? push) >= this.since;
  }

  /** Whether an entry ever joins ahead of those that wait, as in 0-1 BFS. */
  get addsAtFront(): boolean {
    return this.joined.size > 0;
  }

  /** The goal with the least mark, once one has any. */
  get goal(): Place | undefined {
    const reached = this.search.layers
      .flatMap((layer) => this.board.goals.map((goal) => ({ ...goal, layer })))
      .filter((goal) => this.read(goal) !== undefined);
    return reached.sort((a, b) => Number(this.read(a)) - Number(this.read(b)))[0];
  }

  /** The way by which the program came to the current cell or, at the end, to the goal. */
  get route(): Place[] {
    if (this.search.kind === "line") return [];
    let last = this.hand;
    if (this.over) {
      const { goal } = this;
      const marksGoal = ([, op, row, col, layer]: SceneEvent): boolean =>
        op === Op.mark && row === goal?.row && col === goal.col && layer === goal.layer;
      for (last = this.applied - 1; last > none && !marksGoal(this.event(last)); ) last--;
    }
    return this.chain(last).map((event) => this.place(event));
  }

  hasReached(layer: number): boolean {
    return (this.firstSeen.get(layer) ?? this.applied) < this.applied;
  }

  read({ row, col, layer }: Place): Reading {
    return this.reader(layer)(row, col);
  }

  /** Returns a function that says what lies on each layer now. */
  overlays(): (layer: number) => Overlay {
    const { current, fresh, route, search } = this;
    const frontier = this.recursive ? [] : this.frontier;
    return (layer) => {
      const here = (place: Place | undefined): boolean => place?.layer === layer;
      return {
        read: this.reader(layer),
        scale: [search.min, search.max],
        keys: search.keys > 0 ? layer : 0,
        current: here(current) ? current : undefined,
        frontier: frontier.filter(here),
        fresh,
        // The move that leaves a layer is drawn in it, up to the cell where it lands.
        route: route.map((place, i) => (here(place) || here(route[i - 1]) ? place : undefined)),
      };
    };
  }

  private get hand(): number {
    return this.inHand[this.applied - 1] ?? none;
  }

  private get since(): number {
    return this.stepStart[this.applied - 1] ?? 0;
  }

  private reader(layer: number): (row: number, col: number) => Reading {
    const marks = this.marks.get(layer);
    const { cols, marks: kind } = this.search;
    return (row, col) => {
      const value = col >= 0 && col < cols ? marks?.[row * cols + col] : undefined;
      if (value === undefined || Number.isNaN(value)) return undefined;
      return kind === "visited" ? true : value;
    };
  }

  private event(at: number): SceneEvent {
    return this.events[at] as SceneEvent;
  }

  private place(at: number): Place {
    const [, , row, col, layer] = this.event(at);
    return { row, col, layer };
  }

  private depth(at: number): number {
    return this.trace.steps.depth(this.event(at)[0]);
  }

  /** An event and those that led to it, earliest first. */
  private chain(last: number): number[] {
    const events: number[] = [];
    for (let at = last; at !== none; at = this.cause[at] ?? none) events.push(at);
    return events.reverse();
  }

  /** Whether one move can lead from one event's cell to the other's. A new region's seed has no cause. */
  private isMove(from: number, to: number): boolean {
    if (from === none) return false;
    const [a, b] = [this.event(from), this.event(to)];
    const [down, across] = [Math.abs(a[2] - b[2]), Math.abs(a[3] - b[3])];
    return this.search.kind === "islands" ? down + across <= 1 : Math.max(down, across) <= 2;
  }

  private samePlace(a: number, b: number): boolean {
    return [2, 3, 4].every((part) => this.events[a]?.[part] === this.events[b]?.[part]);
  }

  /** A push at the front is recorded as a clear, that push, and then each waiting entry again. */
  private noteRepeats(clear: number): void {
    const old = this.waiting.slice(this.head);
    const first = clear + 2;
    const repeats = (push: number, i: number): boolean => {
      const [step, op] = this.events[first + i] ?? [];
      return step === this.event(clear)[0] && op === Op.push && this.samePlace(push, first + i);
    };
    if (!old.every(repeats)) return;
    for (const [i, push] of old.entries()) this.joined.set(first + i, this.joined.get(push) ?? push);
  }

  /**
   * Returns a test for an event that starts the search afresh, as on the next island: a push by the
   * line that pushed the first start, or the mark just before it.
   */
  private restartTest(): (at: number, hand: number) => boolean {
    const lineOf = ([step]: SceneEvent): string =>
      `${this.trace.steps.cell(step)}:${this.trace.steps.line(step)}`;
    const lines = [...new Set(this.events.filter(([, op]) => op === Op.push).map(lineOf))];
    return (at, hand) => {
      const push = this.event(at)[1] === Op.mark && this.samePlace(at, at + 1) ? at + 1 : at;
      if (this.event(push)[1] !== Op.push || lineOf(this.event(push)) !== lines[0]) return false;
      // Where one line makes every push, only a gap in the land tells.
      return lines.length > 1 || (this.search.kind === "islands" && !this.isMove(hand, at));
    };
  }

  /** Plays the events once to find the stops and causes, and says whether calls nest. */
  private link(): boolean {
    const takes = this.search.step === "take";
    const calls: number[] = [];
    let deepest = 0;
    let hand = none;
    let stepStart = 0;
    const restartsAt = this.restartTest();
    this.events.forEach(([step, op, , , layer], at) => {
      const pops = op === Op.popFront || op === Op.popBack;
      if (op !== Op.clear && !this.firstSeen.has(layer)) this.firstSeen.set(layer, at);
      if (op === Op.clear) this.noteRepeats(at);
      const restarts = takes && hand !== none && this.head === this.waiting.length && restartsAt(at, hand);
      if (restarts) hand = none;
      const joined = this.joined.get(at);
      if (joined !== undefined) {
        this.cause[at] = this.cause[joined] ?? none;
      } else if (pops) {
        this.cause[at] = (op === Op.popFront ? this.waiting[this.head] : this.waiting.at(-1)) ?? none;
      } else if (takes) {
        if (this.isMove(hand, at)) this.cause[at] = hand;
      } else if (op === Op.mark || op === Op.unmark) {
        while (calls.length > 0 && this.depth(calls.at(-1) ?? 0) >= this.depth(at)) calls.pop();
        const caller = calls.at(-1) ?? none;
        if (this.isMove(caller, at)) this.cause[at] = caller;
        deepest = Math.max(deepest, calls.push(at));
      }
      const begins = takes ? pops : op === Op.mark || op === Op.unmark;
      if (begins) hand = at;
      if (begins || restarts) stepStart = at;
      this.inHand[at] = hand;
      this.stepStart[at] = stepStart;
      if (!(begins || restarts) || this.stops.at(-1) === step + 1) this.stops.pop();
      this.stops.push(step + 1);
      this.apply(this.applied++);
    });
    // Two levels are only main and a helper.
    return this.search.frontier === "none" && deepest > 2;
  }

  private apply(at: number): void {
    const [, op, row, col, layer, value] = this.event(at);
    if (op === Op.mark || op === Op.unmark) {
      const { rows, cols } = this.search;
      const marks = this.marks.get(layer) ?? new Float64Array(rows * cols).fill(Number.NaN);
      this.marks.set(layer, marks);
      this.replaced[at] = marks[row * cols + col] ?? Number.NaN;
      marks[row * cols + col] = op === Op.mark ? value : Number.NaN;
    } else if (op === Op.push) {
      this.waiting.push(at);
    } else if (op === Op.popBack) {
      this.replaced[at] = this.waiting.length > this.head ? (this.waiting.pop() ?? none) : none;
    } else {
      this.replaced[at] = this.head;
      this.head = op === Op.clear ? this.waiting.length : Math.min(this.head + 1, this.waiting.length);
    }
  }

  private undo(at: number): void {
    const [, op, row, col, layer] = this.event(at);
    const old = this.replaced[at] ?? none;
    if (op === Op.mark || op === Op.unmark) {
      const marks = this.marks.get(layer);
      if (marks) marks[row * this.search.cols + col] = old;
    } else if (op === Op.push) {
      this.waiting.pop();
    } else if (op !== Op.popBack) {
      this.head = old;
    } else if (old !== none) {
      this.waiting.push(old);
    }
  }
}
