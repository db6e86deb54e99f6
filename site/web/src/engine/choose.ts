import { served } from "../lib/page";
import { translator } from "../lib/translate";
import type { Engine } from "./engine";
import messages from "./messages.json";
import { serverEngine } from "./server";

const t = translator(messages);

function refuse(): Promise<never> {
  return Promise.reject(new Error(`${t("static")} go run ./cmd/playground`));
}

export function chooseEngine(): Engine {
  return served ? serverEngine : { run: refuse, format: refuse };
}
