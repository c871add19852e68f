import { setup } from "obsidian-test-mocks/setup";
import { Annals } from "../src/app/annals";
import { timeline } from "../src/app/history";
import { HistoryView } from "../src/obsidian/history/history-view";
import { Live } from "../src/obsidian/live";
import { windowClock as clock } from "../src/obsidian/ports/clock";
import { historyView } from "../src/obsidian/startup/names";
import { Announcer } from "../src/values/announcer";
import { App } from "../test/host/app/app";
import { Disk } from "../test/host/app/disk";
import { Vault } from "../test/host/app/vault";
import { noted } from "../test/history/noted";
import { largeHistory } from "../test/support/large-history";

/** What the index would hold of a large history, with a narrative on every third root. */
function indexOf(size: number) {
  const { tasks, findings } = largeHistory(size);
  const findingsOf = Map.groupBy(findings, ({ task_id }) => task_id);
  const notes = noted(
    tasks.map((task, at) => ({
      id: task.id,
      title: task.title,
      status: task.status,
      state: task.status === "completed" || task.status === "cancelled" ? task.status : "open",
      parentId: task.parent_task_id ?? undefined,
      project: task.project_slug,
      team: task.team,
      assignee: `${task.team} lead`,
      authors: [`${task.team} developer ${at % 7}`],
      createdAt: task.created_at,
      startedAt: task.started_at,
      completedAt: task.completed_at ?? undefined,
      summary: task.dev_notes,
      bounces: task.revision_count || undefined,
      links: task.dependency_ids.map((id) => ({ kind: "waits-for", id })),
      findings: findingsOf.get(task.id)?.map(({ id, severity, status, expected, actual }) => ({
        id,
        severity,
        status,
        expected,
        actual,
      })),
      root: at % 3 === 0 ? { state: "written", text: task.description } : {},
    })),
  );
  return new Map(
    notes.map(({ path, source, id, facts, root }) => [
      path,
      { version: 3, stamp: "1", textHash: id, note: { source, id, facts, root } },
    ]),
  );
}

/** Each step resolves once its result is on the screen. */
function steps(size: number) {
  setup();
  document.body.className = "theme-light";
  document.body.innerHTML = `<div class="workspace"><div class="mod-root"></div></div>`;
  const app = new App(new Vault(new Disk({}), "Vault"));
  const index = indexOf(size);
  const paths = [...index.keys()];
  const annals = new Annals({
    vault: { list: async () => paths.map((path) => ({ path, stamp: "1" })) } as never,
    index: () => ({ load: async () => index, save: async () => {} }),
    memory: new Map(),
    clock,
  });
  const listeners = { isSyncing: false, status: () => ({ sources: [] }) };
  const still = { changed: new Announcer() };
  const { signal } = new AbortController();
  const history = new Live(
    { vault: still, settings: still, listeners, ports: { clock }, signal } as never,
    () => timeline(annals),
  );
  const around = {
    history,
    onSync: () => () => {},
    zoneOffer: () => undefined,
    remember() {},
    trace() {},
    firstSteps: () => ({}),
  };
  app.workspace.viewTypes.set(historyView.type, (leaf) => new HistoryView(leaf, around));

  const find = (selector: string) => document.querySelector<HTMLInputElement>(selector)!;
  const enter = (label: string, value: string) => {
    Object.assign(find(`[aria-label="${label}"]`), { value }).dispatchEvent(new Event("input"));
  };
  const actions = {
    read: () => history.renew(),
    renew: () => (paths.pop(), history.renew()),
    open: () => app.workspace.getLeaf("tab").setViewState({ type: historyView.type, active: true }),
    close: () => app.workspace.activeLeaf.detach(),
    enter,
    click: (selector: string) => find(selector).click(),
    scroll: () => find(".annals-timeline").scrollBy(0, 20_000),
  };
  return async (name: string, ...args: string[]) => {
    const start = performance.now();
    await actions[name](...args);
    await new Promise(requestAnimationFrame);
    await clock.sleep(0);
    return performance.now() - start;
  };
}

Object.assign(globalThis, { steps });
