import { element } from "../../lib/dom";
import { lang } from "../../lib/page";
import { t } from "../words";
import { warmAssist } from "./assist";
import { loader } from "./load";
import { run } from "./run";

/** How long the page has the network and the processor to itself. */
const quietMillis = 1000;

/** Aborts at the first touch of a cell, after which the processor is the reader's. */
const touched = new AbortController();

function savesData(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  return connection?.saveData === true || matchMedia("(prefers-reduced-data: reduce)").matches;
}

/** The browser compiles the engine's code as it is used, once for all instances, so a spare one runs a small search. */
async function rehearse(): Promise<void> {
  const engine = await loader.load();
  const source = `var row string
fmt.Fscan(bufio.NewReader(os.Stdin), &row)
type cell struct{ r, c int }
dist := [][]int{make([]int, len(row))}
for queue := []cell{{}}; len(queue) > 0; queue = queue[1:] {
	if p := queue[0]; p.c+1 < len(row) && row[p.c] == '1' {
		dist[0][p.c+1] = dist[0][p.c] + 1
		queue = append(queue, cell{0, p.c + 1})
	}
}
fmt.Println(dist)`;
  for (let turn = 0; turn < 2; turn++)
    await run({ ...engine, take: engine.start }, { source, stdin: "111", uses: [], lang }, touched.signal);
}

/** Gets the engine ready while the reader reads. A tab that is not in sight waits until it is. */
function loadAhead(): void {
  if (document.hidden) document.addEventListener("visibilitychange", loadAhead, { once: true });
  else if (!savesData()) rehearse().catch(() => {}); // a run tries again, and says what went wrong
}

/** Loads the engine ahead or at the first touch of a cell, and from that touch shows how far it has come. */
export function attachLoading(): void {
  const bar = element("progress", { "aria-hidden": "true" });
  const words = element("span", { role: "status" });
  const banner = element(
    "div",
    { class: "engine-loading", "data-role": "engine-loading", hidden: "" },
    words,
    bar,
  );
  document.querySelector("main")?.append(banner);
  let share: number | undefined;
  const show = (): void => {
    const wasHidden = banner.hidden;
    banner.hidden = share === undefined || !touched.signal.aborted;
    if (wasHidden && !banner.hidden) words.textContent = t("loading");
    bar.value = share ?? 0;
  };
  loader.on("progress", (loaded) => {
    share = loaded;
    show();
  });

  const inCell = ({ target }: Event, part: string): boolean =>
    target instanceof Element && target.closest(`[data-cell] ${part}`) !== null;
  const touch = (event: Event): void => {
    if (!inCell(event, "")) return;
    touched.abort();
    show();
    loader.load().catch(() => {});
  };
  for (const type of ["focusin", "click"])
    addEventListener(type, touch, { capture: true, signal: touched.signal });
  addEventListener("focusin", (event) => inCell(event, ".cm-content") && warmAssist());
  const later = (): void => void setTimeout(loadAhead, quietMillis);
  if (document.readyState === "complete") later();
  else addEventListener("load", later);
}
