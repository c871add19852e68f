/** Tells its listeners that something has happened. */
export class Announcer<News extends unknown[] = []> {
  private readonly listeners = new Set<(...news: News) => void>();

  /** Gives the function that stops listening. */
  listen(listener: (...news: News) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  announce(...news: News): void {
    for (const listener of [...this.listeners]) listener(...news);
  }
}
