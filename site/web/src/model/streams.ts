/** What a program printed. `order` is as in run.Result. */
export interface Streams {
  stdout: string;
  stderr: string;
  order?: number[];
}

export interface Turn {
  stream: "stdout" | "stderr";
  text: string;
}

/** Cuts the two streams into turns, in the order printed. What `order` does not cover comes last. */
export function turnsOf({ stdout, stderr, order = [] }: Streams): Turn[] {
  const rest = { stdout: [...stdout].reverse(), stderr: [...stderr].reverse() };
  const sizes = [...order, ...(order.length % 2 === 1 ? [0] : []), Infinity, Infinity];
  return sizes.flatMap((size, i) => {
    const stream = i % 2 === 0 ? "stdout" : "stderr";
    const text = rest[stream]
      .splice(Math.max(0, rest[stream].length - size))
      .reverse()
      .join("");
    return text ? [{ stream, text }] : [];
  });
}
