// A notebook as a Jupyter file (nbformat 4), both ways: see content/docs/notebooks.md.
import { type Check, listOf, objectOf, parseJSON, text } from "../lib/shape";
import { type Contents, fenced } from "./lessonfile";
import { isCell, newEntry } from "./notebook";
import { type Entry, isEntry } from "./shelf";
import { onlyCode } from "./solution";

/** What is exported of a run. */
export interface Printed {
  status: string;
  stdout: string;
  stderr: string;
  diagnostics: { message: string }[];
  value?: { text: string };
}

const linesOf = (source: string): string[] => source.match(/[^\n]*\n|[^\n]+/g) ?? [];

function outputsOf(result: Printed): object[] {
  const { status, value } = result;
  const outputs: object[] = (["stdout", "stderr"] as const)
    .filter((name) => result[name] !== "")
    .map((name) => ({ output_type: "stream", name, text: linesOf(result[name]) }));
  if (value) {
    const data = { "text/plain": linesOf(value.text) };
    outputs.push({ output_type: "execute_result", execution_count: null, data, metadata: {} });
  }
  const traceback = result.diagnostics.map(({ message }) => message);
  if (status !== "ok")
    outputs.push({ output_type: "error", ename: status, evalue: traceback[0] ?? "", traceback });
  return outputs;
}

/** After this line gonb takes a cell's code as statements. Before it, only declarations may stand. */
const statementsMark = "%%";
const declaration =
  /^\s*(?:(?:package|import|const|type|var)\b|func\s+[^\s(]|func\s*\([^)]*\)\s*[^\s(){]+\()/;

function markStatements(source: string): string {
  const lines = source.split("\n");
  let depth = 0;
  let continued = false;
  const first = onlyCode(source)
    .split("\n")
    .findIndex((line) => {
      if (line.trim() === "") return false;
      if (depth === 0 && !continued && !declaration.test(line)) return true;
      depth += line.split(/[{([]/).length - line.split(/[})\]]/).length;
      continued = /[-+*/%&|^<>=,.]\s*$/.test(line);
      return false;
    });
  if (first >= 0) lines.splice(first, 0, statementsMark);
  return lines.join("\n");
}

export function toIpynb({ title, entries }: Contents, results: ReadonlyMap<string, Printed>): string {
  const cells = entries.map((entry, index) => {
    const { kind, earlier, draft, ...fields } = entry;
    const { source = "", ...rest } = draft;
    const result = results.get(entry.id);
    return {
      cell_type: isCell(entry) ? "code" : "markdown",
      // Jupyter's ids are ASCII, and ours need not be.
      id: `cell-${index + 1}`,
      metadata: { mazebook: { ...fields, draft: rest } },
      source: linesOf(isCell(entry) ? markStatements(source) : source),
      ...(isCell(entry) && { execution_count: null, outputs: result ? outputsOf(result) : [] }),
    };
  });
  const metadata = {
    title,
    kernelspec: { name: "gonb", display_name: "Go (gonb)", language: "go" },
    language_info: { name: "go", file_extension: ".go" },
  };
  return `${JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
}

interface JupyterCell {
  cell_type: string;
  source: string | string[];
  metadata?: { mazebook?: Partial<Entry> };
}

interface JupyterFile {
  nbformat: number;
  cells: JupyterCell[];
  metadata?: { title?: unknown; kernelspec?: { language?: unknown }; language_info?: { name?: unknown } };
}

const multiline: Check = (value) => text(value) || listOf(text)(value);
/** A comment or a literal, in which nothing is a command, or else a command of gonb's with its continuations. */
const command =
  /\/\*[\s\S]*?\*\/|`[^`]*`|^(?:\/\/gonb:)?([%!](?:.*\\\n)*.*)\n?|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/gm;

/** Takes gonb's commands out of a cell. `%%` starts the statements, which need no mark here. */
function cutCommands(source: string): { code: string; commands: string[] } {
  // Such as %%bash, after which the cell is not Go.
  if (/^\s*%%[a-z]/.test(source)) return { code: "", commands: [source] };
  const commands: string[] = [];
  const code = source.replace(command, (all, found: string | undefined) => {
    if (found !== undefined && !/^(%%|%main)\s*$/.test(found)) commands.push(found);
    return found === undefined ? all : "";
  });
  return { code: code === source ? code : code.replace(/^\n+|\n+$/g, ""), commands };
}

/** In a cell that was written here, a line such as `!found` is Go. */
const withoutMark = (source: string): string =>
  source.replace(command, (all, found: string | undefined) => (found?.trim() === statementsMark ? "" : all));

type Say = (
  key: "notJSON" | "notIpynb" | "oldIpynb" | "magic" | "otherLanguage",
  values?: Record<string, string>,
) => string;

/** Throws the reason if the file is unfit. Stored outputs are left out: they would not be this engine's. */
export function fromIpynb(json: string, say: Say): Contents {
  const value = parseJSON(json);
  if (value === undefined) throw new Error(say("notJSON"));
  if (!objectOf({ nbformat: Number.isInteger })(value)) throw new Error(say("notIpynb"));
  const { nbformat, cells, metadata } = value as JupyterFile;
  if (nbformat !== 4) throw new Error(say("oldIpynb", { version: String(nbformat) }));
  if (!listOf(objectOf({ cell_type: text, source: multiline }))(cells)) throw new Error(say("notIpynb"));

  const language = String(
    metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "go",
  ).toLowerCase();
  const isGo = language === "go" || language === "golang";
  const note = (source: string): Entry => newEntry("note", { source });
  const entries = cells.flatMap((cell): Entry[] => {
    const source = [cell.source].flat().join("").replace(/\r\n?/g, "\n");
    const kind = cell.cell_type === "code" ? "cell" : "note";
    const own = cell.metadata?.mazebook;
    const exported = {
      ...own,
      kind,
      earlier: [],
      removed: undefined,
      under: undefined,
      draft: { ...own?.draft, source: kind === "cell" ? withoutMark(source) : source },
    };
    if (isEntry(exported)) return [exported as Entry];
    if (cell.cell_type === "markdown") return [note(source)];
    if (kind === "note" || !isGo) return [note(fenced("", source))];
    const { code, commands } = cutCommands(source);
    if (commands.length === 0) return [newEntry("cell", { source: code })];
    const told = note(`${say("magic")}\n\n${fenced("", commands.join("\n"))}`);
    return code.trim() ? [told, newEntry("cell", { source: code })] : [told];
  });
  if (!isGo) entries.unshift(note(say("otherLanguage", { language })));
  return { title: typeof metadata?.title === "string" ? metadata.title : "", entries };
}
