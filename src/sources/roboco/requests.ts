const uuid = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/.source;

/**
 * All that may be sent under `/api`. The server would let the auditor change and delete tasks,
 * and some of its GETs write too: `/notifications/{id}` marks one as read.
 */
const allowed = [
  "GET /tasks(?:/[\\w-]{1,64}(?:/(?:subtasks|descendants|findings))?)?",
  "GET /(?:a2a/tasks|a2a/agents|projects|dashboard/activity/recent|notifications|playbooks)",
  `GET /a2a/chat/conversations(?:/${uuid}/messages)?`,
  `GET /dashboard/metrics/task/${uuid}`,
  "GET /journals/(?!me/)[\\w-]{1,64}/entries",
  "POST /optimal/kb/search",
  "POST /v1/flow/auditor/waive_finding",
  "POST /journals/me/entries",
  `POST /playbooks/${uuid}/(?:approve|reject|archive)`,
  `POST /a2a/chat/conversations/${uuid}/messages`,
];
const request = new RegExp(`^(?:${allowed.join("|")})(?:\\?[^#]*)?$`);
const wholeUuid = new RegExp(`^${uuid}$`);

export function isAllowed(method: "GET" | "POST", path: string): boolean {
  return request.test(`${method} ${path}`) && (method === "GET" || !path.includes("?"));
}

export function isUuid(text: string): boolean {
  return wholeUuid.test(text);
}
