// Under playground -watch: reloads the page when the book changes, and shows its faults.
// The browser keeps the scroll position, and saved work brings back the edits.
import { element } from "../lib/dom";
import { siteURL } from "../lib/page";
import { translator } from "../lib/translate";
import messages from "./messages.json";

interface Status {
  version: string;
  faults: string[];
}

const t = translator(messages);
const version = document.currentScript?.dataset.version;
const pollMillis = 300;
const stoppedMillis = 3000;

const panel = element("aside", { class: "watch-faults", role: "alert", "data-role": "faults" });
let shown = "[]";

function show(faults: string[]): void {
  // Redrawing the same faults would drop a selection, and be announced again.
  if (shown === JSON.stringify(faults)) return;
  shown = JSON.stringify(faults);
  panel.replaceChildren(
    element("strong", {}, t("faults")),
    element("ul", { lang: "en", tabindex: "0" }, ...faults.map((fault) => element("li", {}, fault))),
  );
  if (faults.length > 0) document.body.append(panel);
  else panel.remove();
}

async function poll(): Promise<void> {
  let delay = pollMillis;
  try {
    if (!document.hidden) {
      const status: Status = await (await fetch(siteURL("assets/watch.json"))).json();
      if (status.version !== version) return location.reload();
      show(status.faults);
    }
  } catch {
    delay = stoppedMillis; // the playground may be started again
  }
  setTimeout(poll, delay);
}

void poll();
