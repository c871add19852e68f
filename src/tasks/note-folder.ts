// The port between the vault's reader and the sources whose tasks are written in notes.

/** What is known of a note before it is read. Undefined means unknown. */
export interface NoteSigns {
  properties?: Record<string, unknown>;
  hasBoxes?: boolean;
}

export interface NoteExtractor<Row> {
  name: string;
  /** Differs whenever the two functions would answer otherwise. */
  version: string;
  wants(signs: NoteSigns): boolean;
  extract(text: string, path: string): Row | undefined;
}

export interface NoteRows<Row> {
  /** By the note's path in its vault. The same object for as long as no row changes. */
  rows: ReadonlyMap<string, Row>;
  /** By path, why a note could not be read. */
  unreadable: ReadonlyMap<string, string>;
}

export interface NotesRequest {
  /** A full read does not rely on the vault's word for what has changed. */
  depth: "poll" | "full";
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** Some notes of a vault, for a tracker that is kept in them. */
export interface NoteFolder {
  /** Whether that is the vault that we write to. */
  isOwnVault: boolean;
  /** Where its vault keeps the plugins' settings, as `SourceFiles` names it. */
  configFolder: string | undefined;
  /** Reads only the notes that have changed since it last did. */
  read<Row>(extractor: NoteExtractor<Row>, request: NotesRequest): Promise<NoteRows<Row>>;
}
