import type { TFile } from "obsidian";
import type { Context } from "./context";

export interface FileCommand {
  id: string;
  name: string;
  icon: string;
  fits: (file: TFile) => boolean;
  run: (file: TFile) => void;
}

/** Offers a command on the open file, for as long as that file fits it. */
export function addFileCommand(
  { app, registry }: Pick<Context, "app" | "registry">,
  { fits, run, ...labels }: FileCommand,
): void {
  registry.addCommand({
    ...labels,
    checkCallback(checking) {
      const file = app.workspace.getActiveFile();
      if (!file || !fits(file)) return false;
      if (!checking) run(file);
      return true;
    },
  });
}
