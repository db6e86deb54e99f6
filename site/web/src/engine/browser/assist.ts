// Checking and completing, in an instance that runs no code and so is kept.
import type { DraftRequest } from "../wire";
import type { Instance } from "./instance";
import { loader } from "./load";
import { type Job, type Report, textOf } from "./protocol";

let instance: Instance | undefined;
let deliver: (json: string) => void = () => {};
let turn: Promise<unknown> = Promise.resolve();

async function ask(draft: DraftRequest): Promise<string> {
  const { limits, start } = await loader.load();
  const job: Job = { kind: "assist", request: JSON.stringify(draft), limits: JSON.stringify(limits) };
  const answer = new Promise<string>((resolve) => {
    deliver = resolve;
  });
  if (instance) {
    instance.tell(job);
  } else {
    instance = start();
    const listen = ({ kind, data }: Report): void => void (kind === "advice" && deliver(textOf(data)));
    void instance.perform(job, listen).then(() => {
      instance = undefined;
      deliver("null");
    });
  }
  // Checking types can take any time.
  const clock = setTimeout(() => instance?.end(), limits.Time / 1e6);
  return answer.finally(() => clearTimeout(clock));
}

/** Completes a draft that has a cursor, and checks any other. It rejects if the draft is refused. */
export function assist<Answer>(draft: DraftRequest, signal?: AbortSignal): Promise<Answer> {
  const answer = turn.then(async () => {
    signal?.throwIfAborted();
    const parsed: Answer | null = JSON.parse(await ask(draft));
    return parsed ?? Promise.reject(new Error("the draft was refused"));
  });
  turn = answer.catch(() => {});
  return answer;
}

/** Makes the first completion as quick as the rest. */
export function warmAssist(): void {
  const source = "in := bufio.NewReader(os.Stdin)\nfmt.Fscan(in, strings.)";
  if (!instance) assist({ source, line: 2, column: 23 }).catch(() => {});
}
