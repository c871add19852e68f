import { trackerAddress } from "./in-process";

/** What people put into every stored vault. Released folders hold these, so only add to them. */
export const written = {
  settings: {
    folder: "History",
    intervalSeconds: 3600,
    pages: true,
    sweepHours: 24,
    sources: [
      {
        name: "ferry",
        kind: "roboco",
        where: trackerAddress,
        secretId: "ferry-token",
        all: false,
        since: "2026-01-01",
        project: "Ticket Gates",
        cost: true,
        journals: true,
      },
    ],
  },
  /** Release 0.1.0 has none of these. */
  laterSettings: { timeZone: "Europe/Lisbon" },
  laterOfSource: {
    statuses: { shelved: "cancelled" },
    awaitsStart: false,
    git: false,
    groupTypes: ["initiative"],
  },
  token: "a-stand-in-token",
  author: "The purser",
  narrative: "The ramp took two tries – the first weld cracked. Ça tient.",
  replaced: "A first account of the ramp.",
  stale: "The clock was set by the harbour radio.",
  accepted: "The bell was recast in bronze.",
  firstHolder: "The ropes were counted in January.",
  section: "## From the quay\n\n- [ ] Ask the welder about rust.",
  properties: "reviewed_by: The mate # on paper\ntags: [quay, winter]",
  rescued: "The old ramp was sold for scrap.",
  waiver: "Nobody sees that side of the rail.",
  movedTo: "Mine/The ramp.md",
  ledgerRemark: "Ask before bringing anything back.",
  onPage: "This project ends in spring.",
  onSweep: "Read at the Monday meeting.",
  reflection: "Welds have now failed twice.",
  answers: ["Read the new id instead.", "A login with no id is an attack."],
  onPlan: "Do this after the winter timetable.",
  dismissal: "The reader goes in step one.",
  unsaved: {
    narrative: "Half a story of the gangway",
    reflection: "Half a thought",
    reason: "Half a reason",
  },
};
