/** Tells its listeners that something has happened. */
export class Announcer {
  private readonly listeners = new Set<() => void>();

  /** Gives the function that stops listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  announce(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
