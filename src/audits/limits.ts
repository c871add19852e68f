import { hasMoreLinesThan } from "../markdown/lines";
import { AuditError } from "./audit";

/** In characters, or bytes where a file has not been read yet. */
export const maxAuditSize = 16_000_000;

/** Lines and table cells together. */
export const maxAuditLines = 500_000;

export function refuseIfTooLong(text: string): void {
  refuseIfTooLarge(text.length);
  if (hasMoreLinesThan(text, maxAuditLines)) {
    throw new AuditError(
      "It has more than the limit of 500,000 lines and table cells. Split it into several audits.",
    );
  }
}

export function refuseIfTooLarge(size: number): void {
  if (size > maxAuditSize) {
    throw new AuditError("It is larger than the limit of 16 MB. Split it into several audits.");
  }
}
