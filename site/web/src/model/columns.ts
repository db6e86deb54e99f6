// What a cell printed, read as columns under a first line of names.

export interface Columns {
  names: string[];
  rows: string[][];
  /** What was printed after the last line that has every column. */
  rest: string;
}

/** Tabs, bars or commas part the columns if the first line has them, and else spaces do. */
export function columnsOf(stdout: string): Columns | undefined {
  const lines = stdout.replace(/^\s*\n/, "").split(/\r?\n/);
  const first = lines[0] ?? "";
  const separator = [/\t+/, /\|/, /,/].find((each) => each.test(first.trim())) ?? /\s+/;
  const split = (line: string): string[] =>
    line
      .trim()
      .replace(/^\|(.*)\|$/, "$1")
      .split(separator)
      .map((item) => item.trim());
  const names = split(first);
  const rows: string[][] = [];
  let end = 1;
  for (const line of lines.slice(1)) {
    const isRule = /^[\s|:+=-]*$/.test(line) && (line.trim() === "" || /--|==/.test(line));
    if (!isRule && split(line).length !== names.length) break;
    if (!isRule) rows.push(split(line));
    end++;
  }
  return rows.length > 0 ? { names, rows, rest: lines.slice(end).join("\n") } : undefined;
}

export function numberOf(text: string): number | undefined {
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

export interface Series {
  name: string;
  values: number[];
  /** The values as they were printed. */
  texts: string[];
}

export interface Chart {
  /** The first column's name and items. */
  name: string;
  labels: string[];
  /** The labels as numbers, if they rise. The chart then has lines, and else bars. */
  xs: number[] | undefined;
  /** Each later column that has only numbers. */
  series: Series[];
}

export function chartOf({ names, rows }: Columns): Chart | undefined {
  const all = names.map((name, i) => {
    const texts = rows.map((row) => row[i] ?? "");
    return { name, texts, values: texts.flatMap((text) => numberOf(text) ?? []) };
  });
  const [first, ...others] = all;
  const series = others.filter(({ values }) => values.length === rows.length);
  if (!first || series.length === 0) return undefined;
  const { name, texts, values } = first;
  const rising = values.every((x, i) => x > (values[i - 1] ?? Number.NEGATIVE_INFINITY));
  const isLine = rising && rows.length > 1 && values.length === rows.length;
  return { name, labels: texts, xs: isLine ? values : undefined, series };
}

export function rangeOf(values: readonly number[]): [low: number, high: number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** A few round numbers, evenly spaced, of which the first and the last take in low and high. */
export function ticksOf(low: number, high: number): number[] {
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: Math.min(count, 12) }, (_, i) => Number(((first + i) * step).toPrecision(15)));
}
