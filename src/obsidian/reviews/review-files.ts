import { normalizePath } from "obsidian";
import { pathInside } from "../../reviews/evidence/repository";
import type { ReviewFiles } from "../../reviews/run/run-review";
import type { Context } from "../context";

export function reviewFiles({ app, vault }: Pick<Context, "app" | "vault">): ReviewFiles {
  return {
    names(folder) {
      const found = folder ? app.vault.getFolderByPath(folder.slice(0, -1)) : app.vault.getRoot();
      return Promise.resolve(found?.children.map(({ name }) => name) ?? []);
    },
    read: (path) => (app.vault.getFileByPath(path) ? vault.read(path) : Promise.resolve(undefined)),
    create: (path, text) => vault.create(path, text),
    update: (path, change) => vault.update(path, change),
  };
}

/** Writes a file at a path that someone typed, and gives the path. It overwrites nothing. */
export async function createAt(
  { app, vault }: Pick<Context, "app" | "vault">,
  typed: string,
  extension: string,
  text: string,
): Promise<string> {
  const inside = pathInside(typed.trim());
  if (!inside || /(?:^|\/)\.|[:*?"<>|]/.test(inside)) {
    throw new Error('Name a file inside the vault, with no leading dot and none of : * ? " < > |');
  }
  const path = normalizePath(
    inside.toLowerCase().endsWith(extension) ? inside : inside + extension,
  );
  if (await app.vault.adapter.exists(path))
    throw new Error(`"${path}" exists already. Choose another name.`);
  await vault.create(path, text);
  return path;
}
