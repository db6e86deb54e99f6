/** Typed events: Events maps each name to what its listeners are given. */
export class Emitter<Events> {
  private readonly listeners: { [K in keyof Events]?: Set<(detail: Events[K]) => void> } = {};

  /** Returns a function that stops listening. */
  on<K extends keyof Events>(name: K, listener: (detail: Events[K]) => void): () => void {
    const listeners = this.listeners[name] ?? new Set();
    this.listeners[name] = listeners.add(listener);
    return () => listeners.delete(listener);
  }

  protected emit<K extends keyof Events>(name: K, detail: Events[K]): void {
    for (const listener of this.listeners[name] ?? []) listener(detail);
  }
}
