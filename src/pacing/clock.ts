export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Resolves early, and never rejects, when the signal fires. */
  sleep(millis: number, signal?: AbortSignal): Promise<void>;
}
