// Code in the style of many coding tests: a function to be called, and no main.

export const notCode = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g;

/** Keeps every line in its place, with spaces for comments and empty brackets for literals. */
export const onlyCode = (source: string): string =>
  source.replace(notCode, (text) =>
    text[0] === "/" ? text.replace(/[^\n]+/g, " ") : `(${text.replace(/[^\n]+/g, "")})`,
  );

/** The parameters of a declared function as they are written, or undefined if there is none. */
export function parametersOf(source: string, name: string): string | undefined {
  const declared = onlyCode(source).matchAll(/^\s*func\s+([\p{L}\p{N}_]+)\s*\(([^)]*)\)/gmu);
  const parameters = [...declared].find((match) => match[1] === name)?.[2];
  return parameters?.replace(/\s+/g, " ").replace(/,? ?$/, "").trim();
}

/** The name of a solution function that nothing would call, or "". */
export function uncalledSolution(source: string): string {
  if (!/olution/.test(source) || parametersOf(source, "main") !== undefined) return "";
  const name = ["solution", "Solution"].find((each) => parametersOf(source, each) !== undefined) ?? "";
  let outside = onlyCode(source);
  for (let before = ""; before !== outside; ) {
    before = outside;
    outside = outside.replace(/\{[^{}]*\}/g, "");
  }
  return name && outside.split(new RegExp(`\\b${name}\\s*\\(`)).length === 2 ? name : "";
}
