/** An audit of the sample's ferry company, half answered. */
export const ferryAudit = `## Ticket gates

### Q1. A gate trusts its own clock

- **Where:** \`gate/admit.rs:41\`
- **Question:** After a power cut, should it refuse tickets until it knows the time?
- **Answer:** bug — Ask the next gate for the time first.

### Q2. Scans are kept for ever

- **Where:** \`gate/journal.rs:58\`
- **Question:** May scans go once the office has counted them?
- **Answer:**

## Timetable

### Q3. A day ends at 03:00

- **Question:** Is the 00:15 meant to count as the evening before?
- **Answer:** intended behavior — The crew counts it so.

### Q4. Tides are imported only at night

- **Question:** Should a correction from the harbour show at once?
- **Answer:** deferred — They send about one a year.

### Q5. A cancelled sailing keeps its seats

- **Question:** Should its tickets move to the next sailing?
- **Answer:**
`;
