import { DateTime } from "luxon";
import { narrativeStates } from "../../notes/narrative";
import {
  falsePositive,
  hasKnownSeverity,
  isOpen,
  locationOf,
  severityRank,
} from "../../tasks/finding";
import { annalsIdOf, trackerIdOf } from "../../tasks/identity";
import { millisIn } from "../../tasks/time";
import { compareText } from "../../values/order";
import { dateOf, type Noted } from "../../vault/noted";
import { didYouMean, fold } from "../../wording/spelling";
import { liesIn } from "../period";
import { periodOf, periodWords } from "./periods";
import type { FindingRow } from "./rows";

type Words = (string | undefined)[];

export interface Filter<Row> {
  /** The test for one value. Throws, with the remedy, when the value means nothing. */
  test: (value: string, now: DateTime, noteDate?: string) => (row: Row) => boolean;
  /** What a row could be asked for, where the vault decides which values exist. */
  words?: (row: Row) => Words;
  /** Values that make sense even while no row has them. */
  usual?: readonly string[];
}

/** What a block can list. The first order is the one in which the rows come. */
export interface Subject<Row> {
  noun: string;
  filters: Record<string, Filter<Row>>;
  orders: Record<string, ((a: Row, b: Row) => number) | undefined>;
}

export function notOneOf(value: string, allowed: readonly string[]): Error {
  const advice = didYouMean(value, allowed) || ` Use one of: ${allowed.join(", ")}.`;
  return new Error(`"${value}" is not known here.${advice}`);
}

function matching<Row>(
  words: (row: Row) => Words,
  fits: (word: string, wanted: string) => boolean,
): Filter<Row>["test"] {
  return (value) => {
    const wanted = fold(value);
    return (row) => words(row).some((word) => word !== undefined && fits(fold(word), wanted));
  };
}

function equal<Row>(words: (row: Row) => Words): Filter<Row> {
  return { words, test: matching(words, (word, wanted) => word === wanted) };
}

function containing<Row>(words: (row: Row) => Words): Filter<Row> {
  return { test: matching(words, (word, wanted) => word.includes(wanted)) };
}

function among<Row>(allowed: readonly string[], words: (row: Row) => Words): Filter<Row> {
  return {
    usual: allowed,
    test(value, now) {
      if (!allowed.includes(fold(value))) throw notOneOf(value, allowed);
      return equal(words).test(value, now);
    },
  };
}

/** A day in the vault's zone, or the one that lies so long ago. */
function dayOf(value: string, now: DateTime): DateTime {
  const [, amount, unit = ""] = /^(\d{1,4}) ?(day|week|month|year)s?(?: ago)?$/i.exec(value) ?? [];
  const today = now.startOf("day");
  if (amount) return today.minus({ [unit.toLowerCase()]: Number(amount) });
  if (fold(value) === "today") return today;
  const day = /^\d{4}-\d\d-\d\d$/.test(value)
    ? DateTime.fromISO(value, { zone: now.zone })
    : undefined;
  if (day?.isValid) return day;
  throw new Error(`"${value}" is no date. Write it as 2026-03-31, "14 days ago" or "today".`);
}

const recentDays = ["today", "7 days ago", "30 days ago", "1 year ago"];

function timeFilters<Row>(at: (row: Row) => string | undefined): Record<string, Filter<Row>> {
  const timeOf = (row: Row, { zoneName }: DateTime): number =>
    millisIn(zoneName ?? "UTC", at(row) ?? "");
  return {
    since: {
      usual: recentDays,
      test(value, now) {
        const start = dayOf(value, now).toMillis();
        return (row) => timeOf(row, now) >= start;
      },
    },
    until: {
      usual: recentDays,
      test(value, now) {
        const end = dayOf(value, now).plus({ days: 1 }).toMillis();
        return (row) => timeOf(row, now) < end;
      },
    },
  };
}

function timeOrders<Row>(at: (row: Row) => string | undefined): Subject<Row>["orders"] {
  // What has no date comes last in both.
  return {
    newest: (a, b) => compareText(at(b) ?? "", at(a) ?? ""),
    oldest: (a, b) => compareText(at(a) ?? "~", at(b) ?? "~"),
  };
}

function ofTask<Row extends { path: string }>(
  task: (row: Row) => Noted | undefined,
): Record<string, Filter<Row>> {
  const ids = (found?: Noted): Words =>
    found ? [trackerIdOf(found.id), annalsIdOf(found.source, found.id)] : [];
  return {
    project: equal((row) => [task(row)?.facts.project]),
    team: equal((row) => [task(row)?.facts.team]),
    assignee: equal((row) => [task(row)?.facts.assignee]),
    label: equal((row) => task(row)?.facts.labels ?? []),
    source: equal((row) => [task(row)?.source]),
    task: {
      // A UUID is quoted by its start, while "shop-1" must not find "shop-12".
      test: matching(
        (row) => ids(task(row)),
        (id, wanted) => id === wanted || (/[\da-f]{8}$/.test(wanted) && id.startsWith(wanted)),
      ),
    },
    note: containing((row) => [row.path]),
  };
}

const severities = "blocker major minor nit critical high medium low error warning note".split(" ");

export const findings: Subject<FindingRow> = {
  noun: "finding",
  filters: {
    severity: {
      usual: severities,
      test(severity) {
        if (!hasKnownSeverity({ severity })) throw notOneOf(severity, severities);
        const wanted = severityRank({ severity });
        return ({ rank }) => rank === wanted;
      },
    },
    status: {
      ...equal(({ finding }) => [finding.status]),
      usual: ["open", "addressed", "verified", "waived", falsePositive],
    },
    origin: equal(({ finding, task }) => [finding.origin, task && "task"]),
    round: equal(({ finding }) => [finding.round?.toString()]),
    category: equal(({ finding }) => [finding.category]),
    file: containing(({ finding }) => [finding.file, locationOf(finding)]),
    text: containing(({ finding: { title, description, expected, actual, evidence, fix } }) => {
      return [title, description, expected, actual, evidence, fix];
    }),
    ...ofTask<FindingRow>(({ task }) => task),
    ...timeFilters<FindingRow>(({ at }) => at),
  },
  orders: {
    severity: undefined,
    ...timeOrders<FindingRow>(({ at }) => at),
    note: (a, b) => compareText(a.path, b.path),
  },
};

export const tasks: Subject<Noted> = {
  noun: "task",
  filters: {
    status: {
      ...equal(({ facts }) => [facts.status, facts.state]),
      usual: ["open", "completed", "cancelled"],
    },
    finished: {
      usual: periodWords,
      test(value, now, noteDate) {
        const period = periodOf(value, now, noteDate);
        return ({ facts: { state, completedAt = "" } }) =>
          state !== "open" && liesIn(period, millisIn(now.zoneName ?? "UTC", completedAt));
      },
    },
    kind: among(["root", "subtask"], ({ root }) => [root ? "root" : "subtask"]),
    type: equal(({ facts }) => [facts.type]),
    priority: equal(({ facts }) => [facts.priority]),
    narrative: among(narrativeStates, ({ root }) => [root?.notNeeded ? undefined : root?.state]),
    findings: among(["open", "any", "none"], ({ facts: { findings: all = [] } }) => [
      all.length > 0 ? "any" : "none",
      all.some(isOpen) ? "open" : undefined,
    ]),
    text: containing(({ facts }) => [facts.title, facts.summary]),
    ...ofTask<Noted>((task) => task),
    ...timeFilters(dateOf),
  },
  orders: {
    ...timeOrders(dateOf),
    title: (a, b) => compareText(fold(a.facts.title), fold(b.facts.title)),
  },
};
