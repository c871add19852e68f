import * as z from "zod/mini";
import { compareText } from "../../values/order";
import type { TaskNote } from "../../vault/catalog";
import { VaultModel } from "../../vault/model";
import type { VaultFile } from "../../vault/ports";
import type { VaultReader } from "../../vault/reader";
import type { RefreshOptions } from "../../vault/table";
import { Table } from "../../vault/table";
import { linksProperty, newLinksNote, withLink } from "./added-links";
import { cluesInTaskNote, cluesSchema, type Clues } from "./clues";
import { mayBeTraced, readDocument, traceDocumentSchema, type TraceDocument } from "./documents";
import type { Step } from "./steps";
import { Trace } from "./trace";

const rowSchema = z.object({
  version: z.literal(2),
  stamp: z.string(),
  isTask: z.boolean(),
  clues: z.optional(cluesSchema),
  document: z.optional(traceDocumentSchema),
});

type Row = z.infer<typeof rowSchema>;

/** The table of what each note says of others, and the trace that follows from it. */
export class Tracer extends Table<Row> {
  private model = new VaultModel([]);
  private last: Promise<Trace> | undefined;

  constructor(reader: VaultReader) {
    super(reader, "trace", rowSchema);
  }

  async trace(model: VaultModel, options?: RefreshOptions): Promise<Trace> {
    if (model !== this.model) [this.model, this.last, this.touched] = [model, undefined, undefined];
    await this.refresh(options);
    return (this.last ??= this.traceOver(this.documents()));
  }

  /** With documents that are not the vault's own. They take the place of any with their slug. */
  async traceWith(model: VaultModel, more: readonly TraceDocument[]): Promise<Trace> {
    await this.trace(model);
    const others = this.documents().filter(
      ({ path, slug }) => !more.some((one) => one.path === path || (slug && one.slug === slug)),
    );
    return this.traceOver([...others, ...more]);
  }

  /** Writes the link into the vault's note of links, or a new one in `folder`. Gives its path. */
  async addLink(from: Step, to: Step, folder: string): Promise<string> {
    const { vault } = this.reader.ports;
    await this.refresh();
    const known = this.documents().find(({ added }) => added !== undefined)?.path;
    const path = known ?? `${folder}/Trace links.md`;
    if (known) await vault.update(path, (text) => withLink(text, from, to));
    else if (this.reader.files.has(path)) {
      throw new Error(
        `"${path}" is not a note of links. Give it the property ${linksProperty}, or rename it.`,
      );
    } else await vault.create(path, withLink(newLinksNote, from, to));
    // The file's stamp may be slow to change, and the next trace must have the link.
    this.reader.add(path);
    this.put(path, this.extract(await vault.read(path), { path, stamp: "" }));
    return path;
  }

  protected wants({ path, unrelated, properties }: VaultFile, known: Row | undefined): boolean {
    const isKnown = this.model.byPath.has(path) || known?.document !== undefined;
    return !unrelated || isKnown || mayBeTraced(path, properties);
  }

  protected extract(text: string, { path, stamp }: VaultFile): Row {
    const isTask = this.model.byPath.has(path);
    const found = isTask
      ? { clues: cluesInTaskNote(text) }
      : { document: readDocument(path, text) };
    return structuredClone({ version: 2, stamp, isTask, ...found });
  }

  protected override doubting(): (row: Row, path: string) => boolean {
    return ({ isTask }, path) => isTask !== this.model.byPath.has(path);
  }

  protected override set(path: string, row: Row | undefined): void {
    if ([row, this.rows.get(path)].some((one) => one?.clues ?? one?.document))
      this.last = undefined;
    super.set(path, row);
  }

  private traceOver(documents: TraceDocument[]): Promise<Trace> {
    const cluesOf = ({ path }: TaskNote): Clues | undefined => this.rows.get(path)?.clues;
    return Trace.of(this.model, documents, cluesOf, this.reader.ports.clock);
  }

  private documents(): TraceDocument[] {
    return [...this.rows.values()]
      .flatMap(({ document }) => document ?? [])
      .sort((a, b) => compareText(a.path, b.path));
  }
}
