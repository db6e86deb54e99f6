// A notebook's ways out and in: Markdown, .ipynb and a link.
import type { Cell } from "../cell/cell";
import { download } from "../lib/dom";
import { objectOf, text } from "../lib/shape";
import { fromIpynb, toIpynb } from "../model/ipynb";
import { type Contents, fromLesson, toLesson } from "../model/lessonfile";
import { maxEntries, named } from "../model/notebook";
import { areEntries } from "../model/shelf";
import { notebookMark, readFragment, writeFragment } from "../share/link";
import { t, titleOf } from "./parts";

const maxMiB = 16;

function fileName(contents: Contents, extension: string): string {
  const words = contents.title
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["notebook"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** Whether the cell's output is that of its code, its input and the cells above as they are now. */
export function isFresh(cell: Cell): boolean {
  cell.refresh();
  return cell.outcome?.origin === "run" && !cell.stale;
}

function resultsOf(cells: Cell[]): Map<string, NonNullable<Cell["outcome"]>["result"]> {
  return new Map(
    cells.flatMap((cell) => (isFresh(cell) && cell.outcome ? [[cell.id, cell.outcome.result]] : [])),
  );
}

export function exportMarkdown(contents: Contents, cells: Cell[]): void {
  const statuses = new Map([...resultsOf(cells)].map(([id, { status }]) => [id, status]));
  download(
    fileName(contents, "md"),
    "text/markdown",
    toLesson({ ...contents, title: titleOf(contents) }, statuses),
  );
}

export function exportIpynb(contents: Contents, cells: Cell[]): void {
  download(fileName(contents, "ipynb"), "application/x-ipynb+json", toIpynb(contents, resultsOf(cells)));
}

function checked({ title, entries }: Contents): Contents {
  if (entries.length > maxEntries) throw new Error(t("tooMany", { limit: maxEntries }));
  return { title, entries: named(entries.map((entry) => ({ ...entry, under: undefined }))) };
}

/** Throws the reason if the file is unfit. */
export async function readFile(file: File): Promise<Contents> {
  const [, name = "", extension = ""] = /^(.*?)(?:\.(md|markdown|ipynb))?$/is.exec(file.name) ?? [];
  if (!extension) throw new Error(t("unknownFile"));
  if (file.size > maxMiB << 20) throw new Error(t("fileTooLarge", { limit: maxMiB }));
  const bytes = await file.arrayBuffer();
  let content: string;
  try {
    content = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(t("notUTF8"));
  }
  if (content.includes("\0")) throw new Error(t("notUTF8"));
  const { title, entries } =
    extension.toLowerCase() === "ipynb"
      ? fromIpynb(content, t)
      : fromLesson(content, (samples) => t("missingSamples", { samples }));
  if (entries.length === 0) throw new Error(t("emptyFile"));
  return checked({ title: title || name.normalize("NFC"), entries });
}

export function toFragment(contents: Contents): Promise<string> {
  return writeFragment(notebookMark, contents);
}

export async function fromFragment(fragment: string): Promise<Contents> {
  return checked(
    await readFragment<Contents>(notebookMark, fragment, objectOf({ title: text, entries: areEntries })),
  );
}
