import type { Clock } from "../../pacing/clock";
import { forEachInSlices } from "../../pacing/slices";
import type { Task } from "../../tasks/task";
import { isSame } from "../../values/equality";
import { compareText } from "../../values/order";
import { count } from "../../wording/phrases";
import type { Reading } from "../source";
import { toTask } from "./convert";
import type { Findings, Mirror } from "./mirror";
import type { Names } from "./names";
import type { Body } from "./wire";

export interface Gaps {
  incomplete?: string;
  /** How many listed rows had no id. */
  nameless: number;
  /** Tasks that finished too late in the read to be downloaded again. */
  withheld: string[];
}

interface Converted {
  body: Body;
  findings: Findings | undefined;
  names: Names;
  task: Task;
}

/** Turns a mirror into a reading, and gives the same objects again for all that has not changed. */
export class Readings {
  private converted = new Map<string, Converted>();
  private last: Reading | undefined;

  constructor(private readonly clock: Clock) {}

  async of(mirror: Mirror, names: Names, gaps: Gaps): Promise<Reading> {
    const reading: Reading = { tasks: [], unreadable: [], warnings: [...names.warnings] };
    const converted = new Map<string, Converted>();
    const withheld = new Set(gaps.withheld);
    await forEachInSlices([...mirror.rows.keys()].sort(compareText), this.clock, (id) => {
      const [body, findings] = [mirror.bodies.get(id), mirror.findings.get(id)];
      const message = mirror.faults.get(id);
      if (message) reading.unreadable.push({ id, message });
      if (message !== undefined || !body || withheld.has(id)) return;
      const entry = this.convert(body, findings, names);
      converted.set(id, entry);
      reading.tasks.push(entry.task);
      for (const fault of findings?.faults ?? []) {
        reading.unreadable.push({
          message: `A finding of task ${id} is left out: ${fault}. Correct it in RoboCo.`,
        });
      }
      if (findings?.truncated)
        reading.warnings.push(`RoboCo gives only the newest findings of task ${id}.`);
    });
    if (gaps.nameless > 0) {
      reading.unreadable.push({
        message: `RoboCo lists ${count(gaps.nameless, "task")} with no valid id. Look at the server's data.`,
      });
    }
    const late = `${count(withheld.size, "task")} finished during the read, and will come with the next sync.`;
    const incomplete = gaps.incomplete ?? (withheld.size > 0 ? late : undefined);
    if (incomplete) reading.incomplete = incomplete;

    this.converted = converted;
    if (!this.last || !isSameReading(this.last, reading)) this.last = reading;
    return this.last;
  }

  private convert(body: Body, findings: Findings | undefined, names: Names): Converted {
    const before = this.converted.get(body.id);
    if (before?.body === body && before.findings === findings && before.names === names)
      return before;
    const task = toTask(body, findings?.list ?? [], names);
    return {
      body,
      findings,
      names,
      task: before && isSame(before.task, task) ? before.task : task,
    };
  }
}

function isSameReading({ tasks, ...rest }: Reading, { tasks: others, ...other }: Reading): boolean {
  return (
    tasks.length === others.length &&
    tasks.every((task, place) => task === others[place]) &&
    isSame(rest, other)
  );
}
