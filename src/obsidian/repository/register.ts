import type { Setting } from "obsidian";
import { messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { suggestPaths } from "../path-suggest";
import { addGitCommands } from "./git-commands";

export function registerRepository(context: Context): void {
  const { settingsTab, repository } = context;
  addGitCommands(context);
  settingsTab.addSection({
    definitions: () => [
      {
        type: "group",
        heading: "Code",
        visible: repository.vaultFolder !== undefined,
        items: [
          {
            name: "Repository",
            desc: "The folder of the code on this device: for what findings and audits cite, and for the commits of a tracker that lies in no repository. It is only read. A relative path starts at the vault.",
            render: (row) => renderPath(row, context),
          },
        ],
      },
    ],
  });
}

/** Saved when the field is left, so that no half-typed folder is read. */
function renderPath(row: Setting, { app, ports, repository }: Context): () => void {
  let typed: string | undefined;
  const check = (): void => {
    repository.open().then(
      // A setting has a `then`, so a promise that was given one back would never settle.
      () => void row.setErrorMessage(null),
      (error: unknown) => void row.setErrorMessage(messageOf(error)),
    );
  };
  const save = (): void => {
    if (typed !== undefined) repository.path = typed;
    typed = undefined;
  };
  row.addText((field) => {
    field.setValue(repository.path ?? "").onChange((value) => (typed = value));
    field.inputEl.setAttr("aria-label", "Repository");
    suggestPaths(app, field.inputEl, "folders", ports.files);
    field.inputEl.addEventListener("change", () => {
      save();
      check();
    });
  });
  check();
  return save;
}
