/** What the tracker said to one of the auditor's requests. A refusal is an answer, not an error. */
export interface Answer {
  accepted: boolean;
  /** In the tracker's words. */
  message: string;
}

/**
 * The only writes that a tracker ever gets from us, each on an explicit request. None changes a
 * task. Each rejects with a `SourceError` when there is no answer.
 */
export interface AuditorVerbs {
  waive?(findingId: string, note: string): Promise<Answer>;
}
