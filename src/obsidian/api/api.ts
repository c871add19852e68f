import type { Workspace } from "obsidian";
import type { Context } from "../context";
import type { CompletedRoot, TaskAnnalsApi } from "./types";

export const rootCompleted = "task-annals:root-completed";

declare module "obsidian" {
  interface Workspace {
    on(name: typeof rootCompleted, callback: (root: CompletedRoot) => unknown): EventRef;
  }
}

/** It exists from the plugin's load, and its answers wait for the start. */
export function createApi(workspace: Workspace, started: Promise<Context>): TaskAnnalsApi {
  return {
    version: 1,
    async task(id) {
      const context = await started;
      return (await import("./answers")).taskWithId(context, id);
    },
    async completedRoots(filter = {}) {
      const context = await started;
      return (await import("./answers")).completedRoots(context, filter);
    },
    onRootCompleted(listener) {
      const ref = workspace.on(rootCompleted, listener);
      return () => workspace.offref(ref);
    },
  };
}
