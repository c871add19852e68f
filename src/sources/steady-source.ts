import { isSame } from "../values/equality";
import { count, messageOf } from "../wording/phrases";
import { SourceError, type Reading, type ReadRequest, type Source } from "./source";

export interface Tracker {
  /** Begins a message: `The Beads export at "~/shop"`. */
  subject: string;
  /** Undefined when a poll finds nothing new. The first request is always full. */
  read(request: ReadRequest): Promise<Reading | undefined>;
  /** For a tracker that is slow to read as a whole. */
  check?(): Promise<string>;
}

/** A source in which whatever did not change stays the same object, so a sync can skip it. */
export function steadySource(tracker: Tracker): Source {
  let last: Reading | undefined;
  const read = async (request: ReadRequest): Promise<Reading> => {
    try {
      const next = await tracker.read(last ? request : { ...request, depth: "full" });
      last = next ? keepingUnchanged(next, last) : last;
      if (last) return last;
      throw new Error("It gave nothing.");
    } catch (error) {
      if (error instanceof SourceError) throw error;
      throw new SourceError(`${tracker.subject} cannot be read. ${messageOf(error)}`);
    }
  };
  return {
    forgetsDependencies: false,
    read,
    check: async () => tracker.check?.() ?? describeReading(await read({ depth: "full" })),
  };
}

export function describeReading({ tasks, unreadable, warnings }: Reading): string {
  const completed = tasks.filter(({ facts }) => facts.state === "completed").length;
  const [first] = unreadable;
  return [
    `Found ${count(tasks.length, "task")}, ${completed} of them completed.`,
    ...(first ? [`${count(unreadable.length, "record")} cannot be read. ${first.message}`] : []),
    ...warnings,
  ].join(" ");
}

function keepingUnchanged(next: Reading, last: Reading | undefined): Reading {
  if (!last) return next;
  const known = new Map(last.tasks.map((task) => [task.facts.id, task]));
  const tasks = next.tasks.map((task) => {
    const earlier = known.get(task.facts.id);
    return earlier && isSame(earlier, task) ? earlier : task;
  });
  const reading = { ...next, tasks };
  return isSame(reading, last) ? last : reading;
}
