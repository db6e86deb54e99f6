import { siteURL } from "../lib/page";
import { translator } from "../lib/translate";
import type { Engine } from "./engine";
import type { JudgeProgress, JudgeResult } from "./judge";
import messages from "./messages.json";

const t = translator(messages);

function gone(): never {
  throw new Error(t("serverGone"));
}

/** Returns the response to a request that the playground took. */
async function send(route: string, body: object, accept: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(siteURL(`api/v1/${route}`), {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: accept },
    body: JSON.stringify(body),
    signal: signal ?? null,
  }).catch(gone);
  if (response.ok) return response;
  const refusal: { error?: string } | undefined = await response.json().catch(() => undefined);
  throw new Error(t("refused", { reason: refusal?.error ?? `HTTP ${response.status}` }));
}

async function post<Reply>(route: string, body: object, signal?: AbortSignal): Promise<Reply> {
  const response = await send(route, body, "application/json", signal);
  return response.json().catch(gone);
}

/** Yields each whole line of a response as it arrives. */
async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader() ?? gone();
  for (let rest = ""; ; ) {
    const { done, value } = await reader.read().catch(gone);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

const judge: Engine["judge"] = async ({ problem, source, uses, lang }, onProgress, signal) => {
  const response = await send("judge", { problem, source, uses, lang }, "application/x-ndjson", signal);
  for await (const text of linesOf(response)) {
    const line: JudgeResult | { progress: JudgeProgress } | { error: string } = JSON.parse(text);
    if ("verdict" in line) return line;
    if ("error" in line) throw new Error(t("refused", { reason: line.error }));
    onProgress(line.progress);
  }
  return gone();
};

/** The playground that served this page. */
export const serverEngine: Engine = {
  run: (request, signal) => post("run", request, signal),
  format: (source) => post("format", { source }),
  judge,
  standalone: ({ source, uses, lang }) => post("standalone", { source, uses, lang }),
};
