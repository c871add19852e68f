/** More edits than this between two polls are quicker to take in all at once. */
const mostKept = 1000;

export interface EditedNote {
  source: string;
  id: string;
}

/** What others have lately done to our files, so that a poll need look at those alone. */
export class ChangeLog {
  /** Rises with each change. */
  revision = 0;
  private edits: EditedNote[] = [];

  /** Undefined stands for all that is not an edit to one note, such as a move or a deletion. */
  add(edit: EditedNote | undefined): void {
    this.revision++;
    if (edit && this.edits.length < mostKept) this.edits.push({ source: edit.source, id: edit.id });
    else this.edits = [];
  }

  /** Undefined when more has happened since then than a few edits. */
  since(revision: number): EditedNote[] | undefined {
    const from = this.edits.length - (this.revision - revision);
    return from < 0 ? undefined : this.edits.slice(from);
  }
}
