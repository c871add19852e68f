import { sourceKind } from "../../src/sources/kinds";
import type { Selection } from "../../src/sync/connection";
import { notesIn } from "../../src/vault/note-folder";
import { MemoryVault } from "./memory-vault";
import { World } from "./world";

/** A device whose tasks are written in its own vault. `settings` are those of the other plugin. */
export class OwnNotes extends World {
  constructor(
    readonly kind: "checkboxes" | "tasknotes",
    files: Record<string, string>,
    readonly given: Selection & { settings?: unknown } = {},
  ) {
    super(undefined, new MemoryVault(Object.entries(files)));
    this.restart();
  }

  override restart() {
    super.restart();
    const { settings = {}, ...selection } = this.given;
    const text = typeof settings === "string" ? settings : JSON.stringify(settings);
    const read = notesIn(this.annals.catalog.reader, "");
    const source = sourceKind(this.kind).open(
      { where: "." },
      {
        notes: () => ({ isOwnVault: true, configFolder: ".config", read }),
        files: {
          stat: async () => ({ isFolder: false, size: text.length, modified: 0 }),
          list: async () => [],
          readText: async () => text,
        },
        clock: this.ports.clock,
        http: () => Promise.reject(new Error("No request is expected.")),
      },
    );
    this.connection = { ...this.connection, source, selection };
    return this;
  }

  /** Writes some of the person's notes, and deletes those given as null. */
  write(files: Record<string, string | null>) {
    for (const [path, text] of Object.entries(files))
      if (text === null) this.vault.files.delete(path);
      else this.vault.files.set(path, text);
    return this;
  }

  reading = () => this.connection.source.read({ depth: "full" });
  facts = async () => (await this.reading()).tasks.map(({ facts }) => facts);
  /** The notes of ours with this title. */
  titled = async (title: string) =>
    (await this.annals.notes()).filter(({ facts }) => facts?.title === title);
}
