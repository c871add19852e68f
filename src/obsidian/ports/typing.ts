import { EditorView } from "@codemirror/view";
import { editorInfoField, type Plugin } from "obsidian";
import type { Clock } from "../../pacing/clock";
import { mayBeOurs } from "./metadata";

/** The app saves two seconds after a change. */
const unsavedMs = 4000;
const longestWaitMs = 60_000;

export interface Typing {
  /** Whether this note's editor may hold changes that are not on the disk yet. */
  mayBeUnsaved(path: string): boolean;
  /** Whether someone has typed in this note since the plugin started. */
  hasTypedIn(path: string): boolean;
  /** Waits until nobody is in the middle of a sentence in a task note. */
  pause(signal: AbortSignal): Promise<void>;
}

export function watchTyping(
  plugin: Pick<Plugin, "app" | "registerEvent" | "registerEditorExtension">,
  clock: Clock,
): Typing {
  const { workspace, metadataCache } = plugin.app;
  const changedAt = new Map<string, number>();
  const typedIn = new Set<string>();
  let typedInOursAt = -Infinity;
  const isRecent = (time = -Infinity): boolean => Math.abs(clock.now() - time) < unsavedMs;

  plugin.registerEvent(
    workspace.on("editor-change", (_editor, { file }) => {
      if (file) changedAt.set(file.path, clock.now());
    }),
  );
  plugin.registerEditorExtension(
    EditorView.updateListener.of(({ state, transactions }) => {
      const file = state.field(editorInfoField, false)?.file;
      const isTyped = transactions.some((t) => t.isUserEvent("input") || t.isUserEvent("delete"));
      if (!file || !isTyped) return;
      typedIn.add(file.path);
      if (mayBeOurs(metadataCache.getFileCache(file))) typedInOursAt = clock.now();
    }),
  );
  // An edit above the caret makes the editor scroll. If a key falls in the same frame, CodeMirror
  // reads it from its scroll handler with a stale caret, and letters swap places. After any
  // listener the browser reports the change at once, so that the key is read first.
  plugin.registerEditorExtension(EditorView.domEventObservers({ input: () => undefined }));

  return {
    mayBeUnsaved: (path) => isRecent(changedAt.get(path)),
    hasTypedIn: (path) => typedIn.has(path),
    async pause(signal) {
      for (let waited = 0; isRecent(typedInOursAt) && waited < longestWaitMs; waited += 1000) {
        await clock.sleep(1000, signal);
      }
    },
  };
}
