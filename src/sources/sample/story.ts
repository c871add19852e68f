import type { SampleData } from "./data";
import { deskFor } from "./desk-story";
import { stage, type Scene } from "./staging";

const [timetable, app, gates] = ["Timetable", "Rider App", "Ticket Gates"];

const tides: Scene = {
  title: "Plan sailings around the tide",
  why: "At the lowest tides the ramp at North Quay is too steep for vehicles. The office finds those days in a printed almanac, and missed two last spring.",
  criteria: ["No vehicle sailing is published for a time when the ramp cannot be used"],
  outcome:
    "The timetable now checks every sailing against the tide a year ahead. It found 23 that clash, and the office has moved them all.",
  project: timetable,
  priority: 1,
  subtasks: [
    {
      title: "Import the harbour's tide tables",
      why: "The harbour publishes a year of heights as CSV, one row for every ten minutes.",
      criteria: ["Heights match the printed almanac", "A second import changes nothing"],
      outcome: "A nightly job imports the tables and stores them in UTC.",
      findings: [
        {
          severity: "blocker",
          at: "tides/import.py:48",
          expected: "Low water on 12 July is at 14:20",
          actual: "All summer it is an hour late, as the file is in UTC and was read as local time",
          fix: "Read the tables as UTC",
          resolution: "Both days on which the clocks change are now tests.",
        },
      ],
    },
    {
      title: "Flag sailings that the ramp cannot serve",
      why: "The ramp needs 0.8 m of water from the first vehicle off to the last one on.",
      criteria: ["A flagged sailing offers the nearest time that works"],
      outcome: "The editor marks a clash in red and offers the nearest safe time.",
      blocked: ["Publish next year's timetable"],
    },
    {
      title: "Publish next year's timetable",
      why: "Hauliers book in autumn for the whole year.",
      outcome: "Published with 23 sailings moved, none by more than 40 minutes.",
    },
  ],
};

const offline: Scene = {
  title: "Board without a signal",
  why: "The island slipway has no mobile signal. When its one radio link drops, the gates refuse every ticket and the crew waves people through uncounted.",
  criteria: [
    "A gate boards a full ferry with its link unplugged",
    "The head count is right once the link is back",
  ],
  outcome:
    "Gates check a ticket's signature by themselves and report later. In the trial, 212 people boarded in nine minutes with the link unplugged.",
  project: gates,
  priority: 0,
  subtasks: [
    {
      title: "Sign each ticket",
      why: "A gate must be able to trust a ticket without asking anyone.",
      criteria: ["The code still scans on a cracked screen"],
      outcome: "Tickets carry an Ed25519 signature, and the code is only one size larger.",
    },
    {
      title: "Check tickets at the gate",
      why: "Check the signature and the sailing, and keep each scan until the link returns.",
      criteria: ["A ticket boards once", "No scan is lost in a power cut"],
      outcome:
        "Gates decide in 40 ms, tell each other of every scan over the quay's cable, and write it to disk before they open.",
      findings: [
        {
          severity: "blocker",
          at: "gate/admit.rs:77",
          expected: "A ticket boards one person",
          actual: "A screenshot of it opens the next gate too",
          fix: "Share scans between gates",
          resolution: "The second gate now refuses it.",
        },
        {
          severity: "minor",
          round: 1,
          status: "waived",
          at: "gate/sound.rs:12",
          expected: "A refusal has its own sound",
          actual: "It beeps like a pass",
          resolution:
            "The buzzer has only one tone. The red light will do until the gates are replaced.",
        },
        {
          severity: "major",
          origin: "pm",
          at: "gate/journal.rs:31",
          expected: "Scans outlast a power cut",
          actual: "Pulling the plug lost the last eleven",
          fix: "Write each scan before opening",
          resolution: "None lost in fifty pulls of the plug.",
        },
      ],
    },
    {
      title: "Keep tickets on the phone",
      why: "People open the app in the queue, where it cannot load anything.",
      criteria: ["Today's ticket shows in flight mode"],
      outcome: "A ticket is saved when it is bought, and the app opens on it.",
      project: app,
      team: "frontend",
    },
    {
      title: "Add a satellite link to the slipway",
      why: "A second link, in case checking at the gate is not enough.",
      status: "cancelled",
      outcome: "Cancelled: the trial showed that the gates need no link at all.",
    },
  ],
};

const midnight: Scene = {
  title: "The last ferry vanishes at midnight",
  why: "At 00:00 the app drops the 00:15 sailing and shows the morning's first. Three people took a room for the night while the ferry waited at the quay.",
  criteria: ["The 00:15 is shown until it has left"],
  outcome: "A day of sailings now ends at 03:00, as it does for the crew.",
  project: app,
  team: "frontend",
  priority: 0,
};

const alerts: Scene = {
  title: "Tell riders before they leave home",
  why: "Most people learn that a sailing is off from a chalkboard on the quay.",
  criteria: ["Ticket holders hear within two minutes of the skipper's decision"],
  outcome:
    "One tap on the bridge now reaches every ticket holder. In the first gale, calls to the office fell from about 300 to 41.",
  project: app,
  team: "frontend",
  priority: 1,
  subtasks: [
    {
      title: "Word the alerts",
      why: "A lock screen shows about forty characters.",
      outcome: 'Each alert opens with the time and the verdict: "17:30 is off. Next: 19:00."',
      team: "ux_ui",
      type: "design",
    },
    {
      title: "Offer the next sailing that can run",
      why: "An alert should say what to do instead, and must not send a lorry to a dry ramp.",
      outcome: "The offer skips sailings that are full or that the tide rules out.",
      project: timetable,
      team: "backend",
      waitsFor: ["Flag sailings that the ramp cannot serve"],
    },
    {
      title: "Send the alerts",
      why: "By push, or by text message to those who booked by phone.",
      criteria: ["Nobody gets the same alert twice"],
      outcome: "Each booking gets one alert, in 20 seconds at the median.",
      findings: [
        {
          severity: "major",
          at: "alerts/send.ts:64",
          expected: "A family of five gets one alert",
          actual: "It gets one for each ticket",
          fix: "Send one alert for each booking",
          resolution: "Alerts are grouped by booking.",
        },
        {
          severity: "minor",
          round: 1,
          status: "open",
          at: "alerts/send.ts:102",
          expected: "News of next week waits until morning",
          actual: "It is sent at once, even at 02:00",
          fix: "Hold alerts that are not urgent until 07:00",
        },
      ],
    },
  ],
};

const deck: Scene = {
  title: "Book the car deck by length",
  why: "We sell 24 places whatever the vehicle. Six camper vans can leave four booked cars on the quay.",
  criteria: ["No booked vehicle is left behind"],
  outcome:
    "The deck is sold by the metre. Played against last summer's bookings, it leaves nobody behind and carries 6% more.",
  project: timetable,
  status: "in_progress",
  subtasks: [
    {
      title: "Ask for the vehicle's length",
      why: "Few people know it, so offer pictures to choose from.",
      outcome: "Riders pick one of five outlines, with or without a trailer.",
      project: app,
      team: "frontend",
      status: "completed",
    },
    {
      title: "Fit bookings into the lanes",
      why: "The deck has three lanes of 42 m.",
      outcome: "A booking is taken only if some lane has room for it.",
      status: "needs_revision",
      findings: [
        {
          severity: "major",
          status: "open",
          at: "deck/lanes.py:19",
          expected: "A coach needs 12 m in one lane",
          actual: "It is accepted when each lane has 4 m left",
          fix: "Count the room in each lane",
        },
      ],
    },
    {
      title: "Print a loading plan for the crew",
      why: "A tight fit works only if vehicles board in the right order.",
      outcome: "The plan prints on the quay ten minutes before boarding.",
      waitsFor: ["Fit bookings into the lanes"],
    },
  ],
};

const pass: Scene = {
  title: "An islanders' pass that works at the gate",
  why: "Residents travel at a third of the fare, but must queue at the office each time to show a paper card.",
  outcome: "All 640 residents can go straight to the gate, with a phone or a card.",
  project: gates,
  status: "pending",
  subtasks: [
    {
      title: "Issue passes as signed tickets",
      why: "A pass is a ticket that lasts a year.",
      outcome: "Passes use the tickets' signature, so the gates needed no change.",
      waitsFor: ["Sign each ticket"],
    },
    {
      title: "Print a card for those without a phone",
      why: "One resident in five asked for one.",
      outcome: "The office prints a card that survives a wash.",
      team: "ux_ui",
    },
  ],
};

const waitlist: Scene = {
  title: "A waiting list for full sailings",
  why: "On summer Fridays people reload the page for hours, hoping for a cancellation.",
  outcome:
    "Freed room goes to the first vehicle on the list that fits, and is held for 30 minutes.",
  project: app,
  team: "frontend",
  status: "pending",
  waitsFor: [deck.title],
};

const glare: Scene = {
  title: "Make the gate's screen readable in sunlight",
  why: "On bright mornings nobody can tell green from red, and the queue stops.",
  outcome: "The screen shows a black arrow or cross on white, which reads from four metres.",
  project: gates,
  team: "ux_ui",
  status: "pending",
};

const pier: Scene = {
  title: "Add the request stop at Seal Point",
  why: "The ferry calls there only if someone asks, which today means waving from the pier.",
  outcome: "A booking to or from Seal Point now puts the stop on the skipper's screen.",
  project: timetable,
  status: "backlog",
  priority: 3,
};

/** An invented autumn at a small ferry company. */
export function sampleStory(): SampleData {
  const data = stage([
    ["2026-09-07T08:10:00Z", tides],
    ["2026-09-21T07:45:00Z", offline],
    ["2026-10-03T06:30:00Z", midnight],
    ["2026-10-12T09:05:00Z", alerts],
    ["2026-10-26T08:20:00Z", deck],
    ["2026-10-27T10:00:00Z", pass],
    ["2026-10-27T13:30:00Z", waitlist],
    ["2026-10-28T09:15:00Z", glare],
    ["2026-10-28T14:40:00Z", pier],
  ]);
  return { ...data, desk: deskFor(data) };
}
