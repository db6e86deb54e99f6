/** How many items pass a test, where all that pass come first. */
export function countWhile<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of some ascending numbers are less than `limit`. */
export function countBelow(numbers: ArrayLike<number>, limit: number): number {
  return countWhile(numbers, (number) => number < limit);
}

/** The numbers of several lists in ascending order, each once. */
export function merged(lists: readonly (readonly number[])[]): number[] {
  const all = Int32Array.from(lists.flat()).sort();
  return Array.from(all.filter((number, i) => number !== all[i - 1]));
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
