import { Emitter } from "../../lib/events";
import { loadScript } from "../../lib/page";
import { t } from "../words";
import { Instance } from "./instance";
import type { Limits } from "./protocol";

/** What the builder writes in assets/engine.js. */
interface Manifest {
  /** Why the book was built without the engine, if it was. */
  missing?: "noGo" | "notBuilt";
  /** Scripts that each leave a piece of the gzipped engine, in base64, under their path. */
  parts: string[];
  /** The same for the program that renders notes. */
  noteParts: string[];
  worker: string;
  limits: Limits;
}

declare global {
  interface Window {
    mazebookEngine?: Manifest;
    mazebookEngineParts?: Record<string, string>;
  }
}

/** The engine, compiled and with an instance started ahead. */
export interface Loaded {
  limits: Limits;
  take(): Instance;
  /** Leaves the one that was started ahead for a run. */
  start(): Instance;
}

/** Lets a short job end before the next instance competes with it for the processor. */
const headStartMillis = 20;

/** `progress` is the share loaded so far, and undefined once loading is over. */
class Loader extends Emitter<{ progress: number | undefined }> {
  private loading: Promise<Loaded> | undefined;

  constructor(private readonly program: "parts" | "noteParts") {
    super();
  }

  /** Loads the engine once, or again after a failure. */
  load(): Promise<Loaded> {
    this.loading ??= this.start()
      .catch((error: unknown) => {
        this.loading = undefined;
        throw error;
      })
      .finally(() => this.emit("progress", undefined));
    return this.loading;
  }

  private async start(): Promise<Loaded> {
    this.emit("progress", 0);
    await loadScript("assets/engine.js").catch(unreachable);
    const { missing, [this.program]: parts, worker, limits } = window.mazebookEngine ?? unreachable();
    if (missing) throw new Error(t(missing));
    if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") {
      throw new Error(t("oldBrowser"));
    }
    let done = 0;
    const pieces = parts.map(async (path) => {
      const piece = await loadPart(path);
      // Compiling counts as one more part.
      this.emit("progress", ++done / (parts.length + 1));
      return piece;
    });
    await Promise.allSettled(pieces);
    const module = await compile(await Promise.all(pieces).catch(unreachable));
    const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    let spare: Instance | undefined;
    const refill = (): void => {
      spare ??= new Instance(script, module);
    };
    const take = (): Instance => {
      const taken = spare ?? new Instance(script, module);
      spare = undefined;
      setTimeout(refill, headStartMillis);
      return taken;
    };
    refill();
    return { limits, take, start: () => new Instance(script, module) };
  }
}

export const loader = new Loader("parts");
export const noteLoader = new Loader("noteParts");

function unreachable(): never {
  throw new Error(t("notLoaded"));
}

/** Scripts are the only files that a page may read from file://. */
async function loadPart(path: string): Promise<Uint8Array<ArrayBuffer>> {
  await loadScript(path);
  const text = atob(window.mazebookEngineParts?.[path] ?? unreachable());
  delete window.mazebookEngineParts?.[path];
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function compile(pieces: Uint8Array<ArrayBuffer>[]): Promise<WebAssembly.Module> {
  try {
    const unzipped = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(unzipped).arrayBuffer());
  } catch (error) {
    throw new Error(t("engineFailed", { reason: String(error) }));
  }
}
