import { isSettled } from "../../tasks/finding";
import { compact, shareValues } from "../../values/compact";
import { isSame } from "../../values/equality";
import { countBy } from "../../values/groups";
import { rowOf, stateOf, type Body, type Counts, type Row, type WireFinding } from "./wire";

export interface Findings {
  list: WireFinding[];
  /** What was wrong with each finding that is left out. */
  faults: string[];
  truncated: boolean;
}

/**
 * Our copy of the tracker, and what of it must be downloaded again. It outlives a failed read, so
 * the next one goes on where that one stopped.
 */
export class Mirror {
  readonly rows = new Map<string, Row>();
  readonly bodies = new Map<string, Body>();
  readonly findings = new Map<string, Findings>();
  /** Why a task cannot be given. */
  readonly faults = new Map<string, string>();
  readonly bodiesDue = new Set<string>();
  readonly findingsDue = new Set<string>();
  /** Bodies that changed or went since the cache was last saved. */
  readonly unsaved = new Set<string>();
  /** Goes up whenever a body changes. */
  revision = 0;
  private readonly gone = new Set<string>();
  private lastBody: Body | undefined;

  notice(rows: Iterable<Row | undefined>): void {
    for (const row of rows) {
      if (!row) continue;
      const [known, body] = [this.rows.get(row.id), this.bodies.get(row.id)];
      if (known && isSameRow(known, row)) continue;
      this.rows.set(row.id, row);
      if (!body || !isSameRow(rowOf(body), row)) this.bodiesDue.add(row.id);
    }
  }

  /** Drops every task that is not listed. */
  keepOnly(listed: ReadonlyMap<string, Row>): void {
    for (const id of [...this.rows.keys(), ...this.bodies.keys()]) {
      if (!listed.has(id)) this.remove(id);
    }
  }

  /** Doubts all that can change while its task's `updated_at` stays. */
  doubtSilentParts(settledFindingsToo: boolean): void {
    for (const id of this.faults.keys()) this.bodiesDue.add(id);
    for (const [id, body] of this.bodies) {
      if (body.dependency_ids?.length) this.bodiesDue.add(id);
      if (!mayHaveFindings(body)) continue;
      if (settledFindingsToo || !this.findings.get(id)?.list.every(isFinal))
        this.findingsDue.add(id);
    }
  }

  /** The server drops the dependencies on a task that finishes or goes, perhaps silently. */
  doubtDependents(): void {
    const changing = new Set(this.bodiesDue);
    for (const [id, body] of this.bodies) {
      const isDoubtful = (target: string): boolean => changing.has(target) || this.gone.has(target);
      if (body.dependency_ids?.some(isDoubtful)) this.bodiesDue.add(id);
    }
    this.gone.clear();
  }

  /** Doubts, and names, the tasks that we hold as open but that have finished since, or may have. */
  doubtUnfinished(listed: ReadonlyMap<string, Row>): string[] {
    const doubted: string[] = [];
    for (const [id, body] of this.bodies) {
      if (stateOf(body.status) !== "open") continue;
      const row = listed.get(id);
      const stillOpen = row !== undefined && stateOf(row.status) === "open";
      if (!stillOpen || row.completedAt !== (body.completed_at ?? undefined)) doubted.push(id);
    }
    this.notice(listed.values());
    for (const id of doubted) this.bodiesDue.add(id);
    return doubted;
  }

  setBody(body: Body): void {
    const { id } = body;
    const hadFault = this.faults.delete(id);
    const isChanged = !isSame(this.bodies.get(id), body);
    this.bodiesDue.delete(id);
    this.rows.set(id, rowOf(body));
    if (!mayHaveFindings(body)) this.findings.delete(id);
    else if (isChanged || hadFault || !this.findings.has(id)) this.findingsDue.add(id);
    if (!isChanged) return;
    // Tasks that come together mostly have one project and the same people.
    this.lastBody = shareValues(compact(body), this.lastBody ?? body);
    this.bodies.set(id, this.lastBody);
    this.unsaved.add(id);
    this.revision++;
  }

  setFindings(id: string, findings: Findings): void {
    this.findingsDue.delete(id);
    if (!isSame(this.findings.get(id), findings)) this.findings.set(id, findings);
  }

  setFault(id: string, message: string): void {
    this.bodiesDue.delete(id);
    this.findingsDue.delete(id);
    this.faults.set(id, message);
  }

  remove(id: string): void {
    if (this.bodies.has(id)) this.unsaved.add(id);
    this.gone.add(id);
    const { rows, bodies, findings, faults, bodiesDue, findingsDue } = this;
    for (const part of [rows, bodies, findings, faults, bodiesDue, findingsDue]) part.delete(id);
  }

  counts(): Counts {
    return Object.fromEntries(countBy(this.rows.values(), ({ status }) => status));
  }
}

function isSameRow(a: Row, b: Row): boolean {
  return a.changedAt === b.changedAt && a.status === b.status && a.parentId === b.parentId;
}

/** Every finding comes with a bounce. */
function mayHaveFindings(body: Body): boolean {
  return body.revision_count !== 0;
}

function isFinal({ id, severity, status }: WireFinding): boolean {
  return isSettled({ id, severity, status });
}
