// How a program's values are written.
import type { Value } from "../engine/trace";

const longest = 60;

/** JavaScript has lost the last digits of an integer as large as math.MaxInt, so they are not shown. */
export function numberText(value: number): string {
  const exact = Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return exact ? String(value) : `≈${Number(value.toPrecision(3)).toExponential().replace("+", "")}`;
}

/** A value much as Go's %+v prints it, cut short when it is long. */
export function valueText(value: Value | undefined, room = longest): string {
  if (value === null || value === undefined) return "nil";
  if (typeof value === "string")
    return JSON.stringify(value.length > room ? `${value.slice(0, room)}…` : value);
  if (typeof value === "number") return numberText(value);
  if (typeof value !== "object") return String(value);
  const isList = Array.isArray(value);
  const parts: string[] = [];
  let left = room;
  for (const [key, part] of isList ? value.entries() : Object.entries(value)) {
    const text = left > 0 ? (isList ? "" : `${key}:`) + valueText(part, left) : "…";
    parts.push(text);
    if (left <= 0) break;
    left -= text.length + 1;
  }
  return isList ? `[${parts.join(" ")}]` : `{${parts.join(" ")}}`;
}

/** A map, which a trace holds as its entries in order of arrival, with null for a deleted one. */
export function mapText(entries: Value | undefined): string {
  let text = "";
  for (const entry of Array.isArray(entries) ? entries : []) {
    if (text.length > longest) return `map[${text}…]`;
    if (Array.isArray(entry)) text += `${valueText(entry[0])}:${valueText(entry[1])} `;
  }
  return `map[${text.trimEnd()}]`;
}

/** The character that a byte or a rune stands for. */
export function letterOf(type: string, value: Value | undefined): string | undefined {
  const printable = typeof value === "number" && value >= 32 && value < 127;
  return printable && /^(uint8|byte|rune)$/.test(type) ? `'${String.fromCharCode(value)}'` : undefined;
}
