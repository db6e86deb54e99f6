// The script of a worker. The builder bundles it apart, after Go's wasm_exec.js.
import { type Limits, type Order, type Report, textOf } from "./protocol";

declare const Go: new () => {
  importObject: { gojs: { "runtime.resetMemoryDataView": (sp: number) => void } };
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
};
declare const fs: { writeSync(fd: number, data: Uint8Array): number };
declare const mazebookObey: (order: Order) => void;

/** The wait that shows an instance to have time to spare. */
const idleMillis = 50;

let memory: WebAssembly.Memory;
let memoryLimit = Number.POSITIVE_INFINITY;
let lastWords = "";

function report(kind: Report["kind"], text = ""): void {
  postMessage({ kind, data: new TextEncoder().encode(text) });
}

/** Reports a limit that the browser enforces in the words that Go has for it. */
function die(error: unknown): void {
  const overflowed = /call stack|too much recursion/i.test(String(error));
  report("died", overflowed ? "fatal error: stack overflow\n" : `${lastWords}${error}\n`);
}

function send(kindAt: number, kindSize: number, dataAt: number, dataSize: number): void {
  const view = (at: number, size: number): Uint8Array => new Uint8Array(memory.buffer, at >>> 0, size);
  const kind = String.fromCharCode(...view(kindAt, kindSize));
  if (kind === "ended") memoryLimit = Number.POSITIVE_INFINITY;
  const data = view(dataAt, dataSize).slice();
  postMessage({ kind, data }, { transfer: [data.buffer] });
}

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  // A program's own streams do not come this way, so this is the runtime dying.
  fs.writeSync = (_, data) => {
    lastWords += textOf(data.slice());
    if (/^fatal error: .*\n/m.test(lastWords)) throw new Error("Go has stopped");
    return data.length;
  };
  go.exit = (code) => die(`exit code ${code}`);
  // Go calls this when it has taken more memory, and before it touches any of it.
  const { gojs } = go.importObject;
  const grown = gojs["runtime.resetMemoryDataView"];
  gojs["runtime.resetMemoryDataView"] = (sp) => {
    grown(sp);
    if (memory.buffer.byteLength <= memoryLimit) return;
    lastWords += "fatal error: out of memory\n";
    throw new Error("Go has stopped");
  };
  const instance = await WebAssembly.instantiate(module, { ...go.importObject, mazebook: { send } });
  memory = instance.exports.mem as WebAssembly.Memory;
  go.run(instance).catch(die);

  const rehearsal = setTimeout(() => mazebookObey({ kind: "rehearse" }), idleMillis);
  self.onmessage = ({ data: order }: MessageEvent<Order>) => {
    clearTimeout(rehearsal);
    if (order.kind === "run" || order.kind === "standalone") {
      memoryLimit = memory.buffer.byteLength + (JSON.parse(order.limits) as Limits).Memory;
      report("started");
    }
    mazebookObey(order);
  };
  report("ready");
}

// Go also runs from its own timers, so its failures are caught here, not where it is called.
self.addEventListener("error", (event) => {
  event.preventDefault();
  die(event.message);
});
self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => void start(data).catch(die);
