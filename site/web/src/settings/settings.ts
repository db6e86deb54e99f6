import { Emitter } from "../lib/events";
import { isNewer, parseJSON } from "../lib/shape";

export interface Choices {
  /** Absent while the theme follows the system. */
  theme?: "light" | "dark" | undefined;
  plainEditor?: boolean;
  /** The language of the twins that are shown. Absent for Go. */
  twin?: string | undefined;
  /** What the reader puts on an export. */
  name?: string | undefined;
}

const storageKey = "mazebook:settings";
const version = 1;

/** Returns nothing if storage cannot be read, or holds a later version, which must be left as it is. */
function read(): Choices | undefined {
  try {
    const stored = parseJSON(localStorage.getItem(storageKey) ?? "{}");
    if (isNewer(stored, version)) return undefined;
    return typeof stored === "object" && stored !== null ? stored : {};
  } catch {
    return undefined;
  }
}

/** The reader's settings, stored as {version, theme?, plainEditor?, twin?, name?} and shared by all tabs. */
class Settings extends Emitter<{ change: Choices }> {
  current: Choices = read() ?? {};

  constructor() {
    super();
    addEventListener("storage", (event) => event.key === storageKey && this.reload());
    addEventListener("pageshow", (event) => event.persisted && this.reload());
  }

  set(change: Choices): void {
    this.current = { ...this.current, ...change };
    try {
      if (read()) localStorage.setItem(storageKey, JSON.stringify({ version, ...this.current }));
    } catch {
      // Storage is blocked or full: the choice still holds on this page.
    }
    this.emit("change", this.current);
  }

  private reload(): void {
    this.current = read() ?? this.current;
    this.emit("change", this.current);
  }
}

export const settings = new Settings();
