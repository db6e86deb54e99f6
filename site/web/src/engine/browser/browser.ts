import type { Engine } from "../engine";
import { assist } from "./assist";
import { answerOf } from "./instance";
import { judge } from "./judge";
import { loader, noteLoader } from "./load";
import { run } from "./run";

async function ask<Answer>(
  kind: "format" | "standalone" | "paint" | "shape" | "notes",
  request: object,
): Promise<Answer> {
  const { limits, take } = await (kind === "notes" ? noteLoader : loader).load();
  const instance = take();
  // Checking types can take any time, so a job that does so says when it starts.
  const startClock = (): void => void setTimeout(() => instance.end(), limits.Time / 1e6);
  const job = { kind, request: JSON.stringify(request), limits: JSON.stringify(limits) };
  return answerOf(await instance.perform(job, startClock));
}

/** The playground's engine, built to WebAssembly and run in workers of this page. */
export const browserEngine: Engine = {
  run: async (request, signal) => run(await loader.load(), request, signal),
  format: ({ source, lang }) => ask("format", { source, lang }),
  judge: async (request, onProgress, signal) => judge(await loader.load(), request, onProgress, signal),
  standalone: (request) => ask("standalone", request),
  check: assist,
  complete: assist,
  paint: (request) => ask("paint", request),
  shape: (request) => ask("shape", request),
  notes: (request) => ask("notes", request),
};
