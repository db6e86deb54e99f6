// The share link: see content/docs/formats.md. It is all in the fragment, which no server sees.
import { listOf, objectOf, optional, parseJSON, text } from "../lib/shape";
import { translator } from "../lib/translate";
import messages from "./messages.json";

export const t = translator(messages);

export const linkMark = "#share=";
const version = 1;
/** A short link can unpack to gigabytes. */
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

export async function toFragment(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > maxBytes || base64.length > maxLength) throw new Error(t("tooLarge"));
  return `${linkMark}${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(data: string): Promise<string> {
  const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
    char.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out): void {
      size += chunk.length;
      if (size > maxBytes) out.error();
      else out.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/** Reads a link, or throws the reason why not. What a message adds after it, such as a full stop, is ignored. */
export async function fromLink(link: string): Promise<Shared> {
  if (!link.includes(linkMark)) throw new Error(t("notALink"));
  const [, stated, data = ""] = /#share=(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (Number(stated) > version) throw new Error(t("newer"));
  const shared = parseJSON(await unpack(data).catch(() => ""));
  if (Number(stated) !== version || !isShared(shared)) throw new Error(t("damaged"));
  return shared as Shared;
}
