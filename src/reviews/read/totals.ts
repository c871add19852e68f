import type { Span } from "../../markdown/edits";
import { severityRank } from "../../tasks/finding";
import { countBy } from "../../values/groups";
import type { WrittenFinding } from "../review";
import { LineAccount } from "./line-account";
import { bareWords } from "./outline";
import { setAsideFor } from "./sections";
import { rankOf } from "./severities";
import { mentionsFixed } from "./statuses";

const level = "critical|blocker|high|major|medium|moderate|minor|low";
const total = new RegExp(
  String.raw`(?:^\W*|[|,;] ?)(${level})(?: (?:severity|priority|risk|issues?|findings?|bugs|vulnerabilities|found|count)){0,3} ?[:|] ?(\d{1,3})(?= ?(?:$|[|,;(]|issues?|findings?))|(?:^|[^\w./-])(\d{1,3}) (${level})(?=s?(?: ?(?:$|[,;/|.)]|and |issues?|findings?|vulnerabilit)|[ -]severity))`,
  "gi",
);

/** `| Critical | 3 |`, `High: 2` and `1 high, 4 low`. */
function totalsIn(line: string): [severity: string, amount: number][] {
  return [...bareWords(line).matchAll(total)].map(([, before, late, early, after]) => [
    before ?? after ?? "",
    Number(late ?? early),
  ]);
}

/** Holds the findings to a line's totals. False for a line that states none. */
export function totalsChecker(
  findings: readonly WrittenFinding[],
  ledger: LineAccount,
): (span: Span, line: string) => boolean {
  const byRank = countBy(findings, ({ finding }) => severityRank(finding));
  const readAs = (severity: string): number => byRank.get(rankOf(severity)) ?? 0;
  const looksBack = ledger.inOrder().setAside.some(({ reason }) => reason === setAsideFor.resolved);
  return (span, line) => {
    const totals = totalsIn(line);
    const short = totals.filter(([severity, amount]) => amount > readAs(severity));
    const [severity, amount] = short[0] ?? [];
    if (severity && !(looksBack && mentionsFixed(line))) {
      const reason = `it counts ${String(amount)} ${severity.toLowerCase()}, and ${readAs(severity)} could be read`;
      ledger.leaveUnread(
        span,
        reason,
        short.some(([one]) => rankOf(one) < 2),
      );
    } else if (totals.length > 0) ledger.setAside(span, setAsideFor.total);
    return totals.length > 0;
  };
}
