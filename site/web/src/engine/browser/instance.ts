import { t } from "../words";
import { type Job, type Order, type Report, textOf } from "./protocol";

/** A job's last report, or none if the page ended it. */
type Ending = Report | undefined;

/** One copy of the engine in a worker of its own. It does one job. */
export class Instance {
  private readonly worker: Worker;
  private readonly ready: Promise<void>;
  private readonly ended: Promise<Ending>;
  private finish: (ending: Ending) => void = () => {};
  private listener: (report: Report) => void = () => {};

  constructor(script: string, module: WebAssembly.Module) {
    this.worker = new Worker(script);
    this.ended = new Promise((resolve) => {
      this.finish = resolve;
    });
    this.ready = new Promise((resolve) => {
      this.worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
        if (report.kind === "ready") resolve();
        else if (["answer", "refusal", "died"].includes(report.kind)) this.end(report);
        else this.listener(report);
      };
    });
    this.worker.onerror = ({ message = "the worker did not start" }) =>
      this.end({ kind: "died", data: new TextEncoder().encode(message) });
    this.worker.postMessage(module);
  }

  /** Rejects only when the signal aborts. */
  async perform(job: Job, listener: (report: Report) => void, signal?: AbortSignal): Promise<Ending> {
    const abort = (): void => this.end();
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    this.listener = listener;
    void this.ready.then(() => this.tell(job));
    const ending = await this.ended;
    signal?.removeEventListener("abort", abort);
    signal?.throwIfAborted();
    return ending;
  }

  tell(order: Order): void {
    this.worker.postMessage(order);
  }

  end(ending?: Ending): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.finish(ending);
  }
}

/** Returns a job's answer, or throws the reason why it has none. */
export function bytesOf(ending: Ending): Uint8Array {
  if (!ending) throw new Error(t("tooSlow"));
  if (ending.kind === "answer") return ending.data;
  throw new Error(t("engineFailed", { reason: textOf(ending.data).trim().split("\n")[0] ?? "" }));
}

export function answerOf<Answer>(ending: Ending): Answer {
  return JSON.parse(textOf(bytesOf(ending))) as Answer;
}
