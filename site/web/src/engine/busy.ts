// Waiting out a playground that has too much to do.
import { element } from "../lib/dom";
import { t } from "./words";

/** A refusal that is worth trying again. */
export class Busy extends Error {
  constructor(
    readonly seconds: number,
    readonly reason: "busy" | "tooMany",
  ) {
    super(t("stillBusy"));
  }
}

const patienceMillis = 120_000;
const longestPauseSeconds = 8;

const waiting = new Set<object>();
const banner = element("div", { class: "engine-loading", "data-role": "engine-busy", role: "alert" });

function explain(request: object, words: string): void {
  waiting.add(request);
  // A screen reader would say it again at every try.
  if (banner.textContent !== words) banner.textContent = words;
  if (!banner.isConnected) document.querySelector("main")?.append(banner);
}

function pause(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, seconds * 1000);
    signal?.addEventListener("abort", wake);
  });
}

/** Repeats a request for as long as it is Busy, and tells the reader why until it is taken. */
export async function patiently<Reply>(
  attempt: (taken: () => void) => Promise<Reply>,
  signal?: AbortSignal,
): Promise<Reply> {
  const giveUp = performance.now() + patienceMillis;
  const taken = (): void => {
    waiting.delete(attempt);
    if (waiting.size === 0) banner.remove();
  };
  try {
    for (let backoff = 1; ; backoff = Math.min(2 * backoff, longestPauseSeconds)) {
      try {
        return await attempt(taken);
      } catch (error) {
        if (!(error instanceof Busy) || signal?.aborted || performance.now() > giveUp) throw error;
        explain(attempt, t(error.reason));
        // The random part keeps a class from coming back all at once.
        await pause(error.seconds + Math.random() * backoff, signal);
      }
    }
  } finally {
    taken();
  }
}
