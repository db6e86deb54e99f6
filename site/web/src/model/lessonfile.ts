// A notebook as a lesson's Markdown, both ways: see content/docs/notebooks.md.
import { parseJSON } from "../lib/shape";
import { isCell, newEntry } from "./notebook";
import type { Entry } from "./shelf";

/** What a file holds. Its entries have no ids yet, or ones that may clash. */
export interface Contents {
  title: string;
  entries: Entry[];
}

export function fenced(info: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${text.replace(/\n?$/, "\n")}${fence}`;
}

/** Prose, or a fence with what stands before its marks in a list or a quote. */
type Block = { raw: string } & (
  | { marks?: undefined }
  | { lead: string; marks: string; info: string; body: string; closed: boolean }
);

function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = [];
  const lines = markdown.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, lead = "", marks, info = ""] =
      /^((?:[ \t>]|[-*+] |\d+[.)] )*)(`{3,}(?!.*`)|~{3,})(.*)$/.exec(line) ?? [];
    const last = blocks.at(-1);
    if (marks) {
      const closer = new RegExp(`^${lead ? "[ \\t>]*" : " {0,3}"}${marks}${marks[0]}*[ \\t]*$`);
      const indent = new RegExp(`^[ \\t]{0,${lead.length}}`);
      const start = at++;
      while (at < lines.length && !closer.test(lines[at] ?? "")) at++;
      const [raw, body] = [
        lines.slice(start, at + 1).join("\n"),
        lines
          .slice(start + 1, at)
          .map((each) => each.replace(indent, ""))
          .join("\n"),
      ];
      blocks.push({ raw, lead, marks, info: info.trim(), body, closed: at < lines.length });
    } else if (last && !last.marks) {
      last.raw += `\n${line}`;
    } else {
      blocks.push({ raw: line });
    }
  }
  return blocks;
}

const languageOf = (info: string): string =>
  (/^[^\s,{]*/.exec(info)?.[0] ?? "").toLowerCase().replace("golang", "go");
const outside = "<?(?:https?|ftp|mailto):";
const localLink = new RegExp(
  String.raw`(\`+)[^\`]*\1|(?<!\\)!?\[((?:[^[\]\n]|\[[^[\]\n]*\])*)\]\((?!\s*${outside})\s*<?((?:[^()\n>]|\([^()\n]*\))*)>?\)`,
  "gi",
);
const localTag = new RegExp(
  String.raw`(\`+)[^\`]*\1|<(?:a|img)\s[^>]*\b(?:href|src)\s*=(?!\s*["']?${outside})`,
  "gi",
);
const localDefinition = new RegExp(String.raw`^( {0,3})(?=\[[^^\]][^\]]*\]:(?!\s*${outside}))`, "gim");

/** A note in which the builder finds nothing to run, to ask or to look up in its folder. */
function asProse(note: string): string {
  const parts = blocksOf(note).map((block) => {
    if (!block.marks) {
      return block.raw
        .replace(localLink, (all, code, label, address) => (code ? all : `${label} (${address})`))
        .replace(localTag, (all, code) => (code ? all : `\\${all}`))
        .replace(localDefinition, "$1\\")
        .replace(/^([ >]*>\s*\*\*)(?=Predict|Hint|Solution|예측|힌트|풀이)/gim, "$1&#8288;")
        .replace(/^(#.*?)[ \t]+\{#[^}\s]+\}[ \t]*$/gm, "$1");
    }
    const { lead, marks, info, raw, closed } = block;
    const language = languageOf(info);
    const listing =
      language === "go" ? "go norun" : /^(input|output|figure)$/.test(language) ? "text" : language;
    const end = closed ? "" : `\n${lead.replace(/[^>\t]/g, " ")}${marks}`;
    return lead + marks + listing + raw.replace(/^.*/, "") + end;
  });
  return parts.join("\n");
}

/** Each cell's input: its own, or else that of the cell before it. */
export function inputsOf(entries: Entry[]): Map<Entry, string> {
  let stdin = "";
  const inputs = new Map<Entry, string>();
  for (const entry of entries.filter(isCell)) {
    stdin = entry.draft.stdin ?? stdin;
    inputs.set(entry, stdin);
  }
  return inputs;
}

/** Options of a fence that are fields of an entry, under the same name. */
const carried = ["show", "call"];

/** `statuses` has how each cell's run ends, since the builder must be told of a failure. */
export function toLesson({ title, entries }: Contents, statuses: ReadonlyMap<string, string>): string {
  const inputs = inputsOf(entries);
  const written = new Set<string>();
  const parts = entries.flatMap((entry) => {
    const { id, uses, draft } = entry;
    const { source = "", problem } = draft;
    if (!source.trim() && !problem) return [];
    if (!isCell(entry)) return [asProse(source.trimEnd())];
    const used = uses?.filter((each) => written.has(each)).join(",");
    const status = statuses.get(id) ?? "ok";
    const fields = Object.entries(entry).filter(
      ([name, value]) => carried.includes(name) && /^\S+$/.test(value ?? ""),
    );
    const options = [
      `go id=${id}`,
      used === undefined ? "above" : used && `uses=${used}`,
      status !== "ok" && `expect=${status}`,
      ...fields.map((field) => field.join("=")),
    ];
    written.add(id);
    const stdin = inputs.get(entry);
    return [
      fenced(options.filter(Boolean).join(" "), source),
      ...(stdin ? [fenced("input", stdin)] : []),
      ...(problem ? [fenced("json problem", problem)] : []),
    ];
  });
  return `${[`---\ntitle: ${JSON.stringify(title)}\n---`, ...parts].join("\n\n")}\n`;
}

function cutTitle(markdown: string): { title: string; body: string } {
  const [front = "", fields = ""] =
    /^\s*---[ \t]*\n((?=[\w-]+:)[\s\S]*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(markdown) ?? [];
  const body = markdown.slice(front.length);
  const written = /^title:(.*)$/m.exec(fields)?.[1]?.trim() ?? /^\s*# +(.*)/.exec(body)?.[1] ?? "";
  return {
    title: String((written.startsWith('"') && parseJSON(written)) || written.replace(/^'(.*)'$/, "$1")),
    body,
  };
}

/** `sayMissing` words a note for a cell whose input is a sample, which the file does not hold. */
export function fromLesson(markdown: string, sayMissing: (samples: string) => string): Contents {
  const { title, body } = cutTitle(markdown.normalize("NFC"));
  const entries: Entry[] = [];
  let prose: string[] = [];
  /** The cell to which an input or output fence would belong. */
  let owner: Entry | undefined;
  let seesAbove = false;
  const cells = new Map<string, Entry>();
  const endNote = (): void => {
    const source = prose
      .join("\n")
      .replace(/^\s*\n/, "")
      .trimEnd();
    if (source) entries.push(newEntry("note", { source }));
    prose = [];
  };
  for (const block of blocksOf(body)) {
    const language = block.marks && !block.lead.trim() ? languageOf(block.info) : "";
    const words = (block.marks && block.info.match(/(?:"[^"]*"|,\s*|\S)+/g)) || [];
    const options = new Map(
      words.map((word) => word.replaceAll('"', "").split("=") as [string, string | undefined]),
    );
    if (block.marks && language === "go" && !options.has("norun") && !options.has("solution")) {
      endNote();
      const fields = Object.fromEntries([...options].filter(([name]) => carried.includes(name)));
      // In a lesson, a cell also gets what the cells that it names use.
      const named = options.get("uses")?.split(/,\s*/);
      const uses = named && [...new Set(named.flatMap((id) => [...(cells.get(id)?.uses ?? []), id]))];
      seesAbove = options.has("above");
      owner = newEntry(
        "cell",
        { source: block.body, stdin: "" },
        { ...fields, id: options.get("id") ?? "", ...(uses && { uses }) },
      );
      entries.push(owner);
      cells.set(owner.id || `#${cells.size}`, owner);
      const samples = options.get("input");
      if (samples) entries.push(newEntry("note", { source: sayMissing(samples) }));
    } else if (block.marks && owner && language === "input") {
      owner.draft.stdin = `${block.body}\n`;
      // Or cells above that read would be replayed, and take its input.
      if (!seesAbove && cells.size > 1) owner.uses ??= [];
    } else if (
      block.marks &&
      owner &&
      language === "json" &&
      options.has("problem") &&
      !owner.draft.problem
    ) {
      owner.draft.problem = block.body;
    } else if (!owner || language !== "output") {
      if (language === "figure" || (!block.marks && /^#{1,6} /m.test(block.raw))) owner = undefined;
      prose.push(block.raw);
    }
  }
  endNote();
  return { title, entries: sharingInputs(entries) };
}

/** Given cells that each state their input, leaves out those that the cell before already gives. */
export function sharingInputs(entries: Entry[]): Entry[] {
  let last = "";
  return entries.map((entry) => {
    if (!isCell(entry)) return entry;
    const { stdin = "", ...draft } = entry.draft;
    const same = stdin === last;
    last = stdin;
    return same ? { ...entry, draft } : entry;
  });
}
