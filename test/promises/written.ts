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
    lone: ["#quay"],
    table: { columns: { title: "Job" }, dateOrder: "day-first", zone: "Europe/Lisbon" },
  },
  shape: {
    path: "{completed:YYYY}/{id} {title}",
    labels: "tags",
    alias: true,
    linkPeople: true,
    linkProject: true,
    dailyNote: { folder: "Journal", format: "YYYY-MM-DD" },
    sectionOrder: ["findings", "subtasks"],
  },
  /** The tasks of a second vault, which has no tracker. Release 0.1.0 has none. */
  ownTasks: {
    ".obsidian/plugins/task-annals/data.json": JSON.stringify({
      sources: ["checkboxes", "tasknotes"].map((kind) => ({ name: kind, kind, where: "." })),
    }),
    "Quay.md": "## Spring\n\n- [x] Tar the posts ✅ 2026-03-04\n\t- [x] Buy tar\n",
    "Paint the hut.md": "---\ntags: [task]\nstatus: done\ndateCreated: 2026-03-01T10:00:00Z\n---\n",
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
