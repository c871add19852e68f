import { idFor, type SampleData, type SampleDesk } from "./data";

const asked = "2026-10-02T09:00:00.000000Z";

/** What waits for the auditor in the ferry company's story. */
export function deskFor({ tasks, agents }: SampleData): SampleDesk {
  const bounced = tasks.filter(({ status }) => status === "needs_revision");
  const playbook = (
    status: string,
    taskTitle: string,
    [title, problem, procedure]: [string, string, string],
  ): SampleDesk["playbooks"][number] => {
    return {
      id: idFor(title),
      title,
      problem,
      procedure,
      status,
      source_task_ids: [idFor(taskTitle)],
    };
  };
  return {
    notifications: bounced.map(({ id, title, created_at, updated_at }) => ({
      id: idFor(`alert ${id}`),
      type: "alert",
      priority: "high",
      subject: `Rework alert: ${title}`,
      body: `"${title}" was sent back for rework.`,
      is_acknowledged: false,
      is_read: false,
      related_task_id: id,
      timestamp: updated_at ?? created_at,
    })),
    playbooks: [
      playbook("approved", "Import the harbour's tide tables", [
        "Test on the days when the clocks change",
        "Times that are right in winter are an hour out in summer.",
        "1. Store times in UTC.\n2. Test one day from each side of both changes.",
      ]),
      playbook("draft", "Check tickets at the gate", [
        "Pull the plug before you ship",
        "A gate that works on the bench loses scans in a power cut.",
        "1. Cut the power during a scan.\n2. Count the scans after the restart.",
      ]),
    ],
    threads: [
      {
        id: idFor("thread about the gates"),
        other_agent: "ceo",
        topic: "Rework on the gates",
        task_id: idFor("Board without a signal"),
        last_message_at: asked,
        messages: [
          {
            id: idFor("question about the gates"),
            from_agent: "ceo",
            content: "The gate work came back twice. Could we have seen that coming?",
            created_at: asked,
          },
        ],
      },
    ],
    journal: [],
    agentJournals: [
      {
        id: idFor("entry about the gates"),
        agent: agents.find(({ name }) => name === "Backend Developer")?.metadata.slug,
        task_id: idFor("Check tickets at the gate"),
        title: "A bench never loses power",
        content: "Next time I will cut the power in a test before I write the scan log.",
        timestamp: "2026-09-23T08:00:00.000000Z",
        is_private: false,
      },
    ],
  };
}
