import { siteURL } from "../lib/page";
import { translator } from "../lib/translate";
import type { Engine } from "./engine";
import messages from "./messages.json";

const t = translator(messages);

async function post<Reply>(route: string, body: object, signal?: AbortSignal): Promise<Reply> {
  const response = await fetch(siteURL(`api/v1/${route}`), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: signal ?? null,
  }).catch(() => {
    throw new Error(t("serverGone"));
  });
  const reply: (Reply & { error?: string }) | undefined = await response.json().catch(() => undefined);
  if (response.ok && reply) return reply;
  throw new Error(t("refused", { reason: reply?.error ?? `HTTP ${response.status}` }));
}

/** The playground that served this page. */
export const serverEngine: Engine = {
  run: (request, signal) => post("run", request, signal),
  format: (source) => post("format", { source }),
};
