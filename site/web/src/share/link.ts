// The share link: see content/docs/formats.md. It is all in the fragment, which no server sees.
import { pack, unpack } from "../lib/pack";
import { type Check, listOf, objectOf, optional, parseJSON, text } from "../lib/shape";
import { translator } from "../lib/translate";
import messages from "./messages.json";

export const t = translator(messages);

export const linkMark = "#share=";
export const notebookMark = "#shared=";
const version = 1;
const maxBytes = 8 << 20;
/** Chromium opens no address longer than 2 MiB. */
const maxLength = 2_000_000;

export interface Shared {
  book: string;
  page: string;
  cell: string;
  source: string;
  stdin: string;
  /** The shape that the sender gave, if any. */
  shape?: string | undefined;
  /** The used cells that the sender had edited. */
  uses: { id: string; source: string }[];
}

const isShared = objectOf({
  book: text,
  page: text,
  cell: text,
  source: text,
  stdin: text,
  shape: optional(text),
  uses: listOf(objectOf({ id: text, source: text })),
});

/** `mark` says what the link holds. */
export async function writeFragment(mark: string, value: object): Promise<string> {
  const json = JSON.stringify(value);
  const data = await pack(json);
  if (new Blob([json]).size > maxBytes || data.length > maxLength) throw new Error(t("tooLarge"));
  return `${mark}${version}.${data}`;
}

/** Reads a link, or throws the reason why not. What a message adds after it, such as a full stop, is ignored. */
export async function readFragment<Value>(mark: string, link: string, valid: Check): Promise<Value> {
  if (!link.includes(mark)) throw new Error(t("notALink"));
  const [, stated, data = ""] = new RegExp(`${mark}(\\d+)\\.([\\w-]*)`).exec(link) ?? [];
  if (Number(stated) > version) throw new Error(t("newer"));
  const value = parseJSON(await unpack(data, maxBytes).catch(() => ""));
  if (Number(stated) !== version || !valid(value)) throw new Error(t("damaged"));
  return value as Value;
}

export const toFragment = (shared: Shared): Promise<string> => writeFragment(linkMark, shared);
export const fromLink = (link: string): Promise<Shared> => readFragment(linkMark, link, isShared);
