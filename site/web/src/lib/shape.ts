// Checks of data from outside: storage, files and links.

export type Check = (value: unknown) => boolean;

export const text: Check = (value) => typeof value === "string";
export const time: Check = (value) => typeof value === "number" && Math.abs(value) <= 8.64e15;
export const count: Check = (value) => Number.isInteger(value) && (value as number) >= 0;

export function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

export function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

/** An object with these fields. Others may be there too, as a later release may add some. */
export function objectOf(fields: Record<string, Check>): Check {
  return (value) =>
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.entries(fields).every(([name, check]) => check((value as Record<string, unknown>)[name]));
}

/** Whether value says that its format is later than version. */
export function isNewer(value: unknown, version: number): boolean {
  return objectOf({ version: (stated) => typeof stated === "number" && stated > version })(value);
}

/** Undefined if the text is not JSON. */
export function parseJSON(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
