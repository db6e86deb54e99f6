// A run's trace, as /api/v1/run returns it. The Go types of package run explain each field.

export type Value = number | boolean | string | null | Value[] | { [field: string]: Value };

export interface Write {
  object: number;
  op: "new" | "set" | "push" | "popFront" | "popBack";
  name: string;
  index: number[];
  value: Value;
}

export interface Step {
  cell?: string;
  line: number;
  depth: number;
  writes: Write[];
}

export interface TracedObject {
  id: number;
  kind: "scalar" | "list" | "grid" | "queue" | "stack" | "map";
  name: string;
  type: string;
  function: string;
  depth: number;
}

export type SceneEvent = [step: number, op: number, row: number, col: number, layer: number, value: number];

/** One search over a grid. It owns the steps from `from` up to `to`. */
export interface Search {
  from: number;
  to: number;
  kind: "maze" | "maze7" | "knight" | "keys" | "islands" | "spread" | "wall" | "line" | "grid";
  rows: number;
  cols: number;
  offset: number;
  cells: string[];
  starts: [row: number, col: number][];
  goals: [row: number, col: number][];
  marks: "distance" | "label" | "visited" | "none";
  min: number;
  max: number;
  frontier: "queue" | "stack" | "none";
  layers: number[];
  keys: number;
  step: "take" | "mark";
  grids: number[];
  queues: number[];
  maskField: number;
  events: SceneEvent[];
}

interface Scene {
  searches: Search[];
  masks: number[];
}

export interface Trace {
  truncated: boolean;
  steps: Step[];
  objects: TracedObject[];
  scene: Scene;
}
