import type { Plugin } from "obsidian";
import type { Context } from "../context";
import { features, type Register } from "../features";
import { windowClock } from "../ports/clock";
import type { EarlyRegistry } from "./early-registry";

/** What the context is made of, in parts that are each quick to evaluate. */
const foundations = [
  () => import("../../notes/summary"),
  () => import("../../sources/kinds"),
  () => import("../../app/annals"),
  () => import("../ports/database"),
];

/**
 * Loads the features once the app's layout is ready. The bundle evaluates a module at its first
 * `import()`, so each gets a task of its own. Never resolves after an unload.
 */
export async function start(plugin: Plugin, early: EarlyRegistry): Promise<Context> {
  let isUnloaded = false;
  plugin.register(() => (isUnloaded = true));
  const inOwnTask = async <T>(step: () => T): Promise<Awaited<T>> => {
    await windowClock.sleep(0);
    return await (isUnloaded ? new Promise<never>(() => undefined) : step());
  };

  await new Promise<void>((ready) => plugin.app.workspace.onLayoutReady(ready));
  for (const load of foundations) await inOwnTask<unknown>(load);
  const { createContext } = await inOwnTask(() => import("../context"));
  const registers: Register[] = [];
  for (const load of features) registers.push(await inOwnTask(load));
  return inOwnTask(() => {
    const context = createContext(plugin);
    for (const register of registers) register(context, early);
    early.open();
    return context;
  });
}
