import type { Clock } from "../../pacing/clock";
import { Announcer } from "../../values/announcer";
import type { VaultEvent } from "../ports/listing";

/** The app saves every two seconds while someone types, and half a line is no task. */
const quietMs = 2500;
const longestWaitMs = 60_000;
/** Another plugin's settings raise no event, and only a device that stays awake can date a tick. */
const idleMs = 3_600_000;

/** Gives a function that resolves once notes have changed since it last did, and have come to rest. */
export function followEdits(
  events: Announcer<[VaultEvent]>,
  clock: Clock,
  signal: AbortSignal,
): () => Promise<void> {
  let edited = new AbortController();
  let edits = 0;
  const stop = events.listen(({ file, from }) => {
    if ("extension" in file && !/\.md$/im.test(`${from}\n${file.path}`)) return;
    edits++;
    edited.abort();
  });
  signal.addEventListener("abort", () => {
    stop();
    edited.abort();
  });
  return async () => {
    await clock.sleep(idleMs, edited.signal);
    for (
      let waited = 0, before = -1;
      before !== edits && waited < longestWaitMs;
      waited += quietMs
    ) {
      before = edits;
      await clock.sleep(quietMs, signal);
    }
    if (!signal.aborted) edited = new AbortController();
  };
}
