server:
  name: task-annals
pending takes:
  effect: ""
  needs: ""
  .project: at least 1 | at most 500 | string
  .all: boolean | default false
  .type: at least 1 | at most 500 | string
  .priority: at least 1 | at most 500 | string
  .period: at least 1 | at most 500 | string
  .release: at least 1 | at most 500 | string
  .order: a choice | string
  .order rank: offered
  .order oldest: offered
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
evidence takes:
  effect: ""
  needs: task_id
  .task_id: at least 1 | at most 500 | string
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
curate_vault takes:
  effect: adds
  needs: narrative | task_id
  .task_id: at least 1 | at most 500 | string
  .narrative: at least 1 | at most 100000 | string
note takes:
  effect: adds
  needs: text
  .text: at least 1 | at most 100000 | string
  .task_id: at least 1 | at most 500 | string
  .title: at least 1 | at most 500 | string
  .send: boolean | default false
  .source: at least 1 | at most 500 | string
waive_finding takes:
  effect: decides
  needs: finding_id | note
  .finding_id: at least 1 | at most 500 | string
  .note: at least 1 | at most 2000 | string
mark takes:
  effect: adds
  needs: outcome | task_ids
  .task_ids: array
  .outcome: a choice | string
  .outcome shipped: offered
  .outcome dropped: offered
  .outcome duplicate: offered
  .note: at least 1 | at most 500 | string
  .group: boolean | default false
report takes:
  effect: adds
  needs: ""
  .period: at least 1 | at most 500 | string
  .range: at least 1 | at most 500 | string
  .milestone: at least 1 | at most 500 | string
  .project: at least 1 | at most 500 | string
  .summary: at least 1 | at most 100000 | string
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
triage takes:
  effect: ""
  needs: ""
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
alerts takes:
  effect: ""
  needs: ""
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
trace takes:
  effect: ""
  needs: id
  .id: at least 1 | at most 500 | string
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
why takes:
  effect: ""
  needs: path
  .path: at least 1 | at most 500 | string
  .line: at least 1 | at most 9007199254740991 | integer
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
search takes:
  effect: ""
  needs: query
  .query: at least 1 | at most 500 | string
  .kind: a choice | string
  .kind task: offered
  .kind audit: offered
  .kind review: offered
  .kind reflection: offered
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
notify_list takes:
  effect: ""
  needs: ""
  .kind: a choice | default all | string
  .kind all: offered
  .kind alerts: offered
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
  .source: at least 1 | at most 500 | string
notify_get takes:
  effect: ""
  needs: notification_id
  .notification_id: at least 1 | at most 500 | string
  .source: at least 1 | at most 500 | string
playbook_list takes:
  effect: ""
  needs: ""
  .status: a choice | default draft | string
  .status draft: offered
  .status approved: offered
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
  .source: at least 1 | at most 500 | string
approve_playbook takes:
  effect: decides
  needs: playbook_id
  .playbook_id: at least 1 | at most 500 | string
  .source: at least 1 | at most 500 | string
reject_playbook takes:
  effect: decides
  needs: playbook_id | reason
  .playbook_id: at least 1 | at most 500 | string
  .source: at least 1 | at most 500 | string
  .reason: at least 1 | at most 2000 | string
archive_playbook takes:
  effect: decides
  needs: playbook_id
  .playbook_id: at least 1 | at most 500 | string
  .source: at least 1 | at most 500 | string
thread_list takes:
  effect: ""
  needs: ""
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
  .source: at least 1 | at most 500 | string
thread_get takes:
  effect: ""
  needs: thread_id
  .thread_id: at least 1 | at most 500 | string
  .source: at least 1 | at most 500 | string
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
reply takes:
  effect: adds
  needs: text | thread_id
  .thread_id: at least 1 | at most 500 | string
  .source: at least 1 | at most 500 | string
  .text: at least 1 | at most 10000 | string
search_knowledge takes:
  effect: ""
  needs: query
  .query: at least 1 | at most 500 | string
  .limit: at least 1 | at most 20 | default 5 | integer
  .source: at least 1 | at most 500 | string
audit_next takes:
  effect: ""
  needs: ""
  .file: at least 1 | at most 500 | string
  .after: at least 1 | at most 500 | string
audit_status takes:
  effect: ""
  needs: ""
  .file: at least 1 | at most 500 | string
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
audit_record takes:
  effect: decides
  needs: question_id | verdict
  .file: at least 1 | at most 500 | string
  .question_id: at least 1 | at most 500 | string
  .verdict: a choice | string
  .verdict bug: offered
  .verdict approved improvement: offered
  .verdict deferred: offered
  .verdict intended behavior: offered
  .verdict out-of-scope: offered
  .reason: at most 10000 | string
  .change: boolean | default false
git_status takes:
  effect: ""
  needs: ""
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
git_log takes:
  effect: ""
  needs: ""
  .revision: at least 1 | at most 500 | string
  .path: at least 1 | at most 500 | string
  .limit: at least 1 | at most 50 | default 20 | integer
git_diff takes:
  effect: ""
  needs: ""
  .from: at least 1 | at most 500 | string
  .to: at least 1 | at most 500 | string
  .path: at least 1 | at most 500 | string
  .summary: boolean | default false
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
git_branches takes:
  effect: ""
  needs: ""
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
pending gives:
  .: object
  .nextOffset: number
  .roots: list
  .roots[]: object
  .roots[].completedAt: string
  .roots[].id: string
  .roots[].project: string
  .roots[].reasons: list
  .roots[].reasons[]: string
  .roots[].state: string
  .roots[].state pending: offered
  .roots[].title: string
  .total: number
triage gives:
  .: object
  .items: list
  .items[]: object
  .items[].id: string
  .items[].project: string
  .items[].reasons: list
  .items[].reasons[]: object
  .items[].reasons[].kind: string
  .items[].reasons[].kind rework: offered
  .items[].reasons[].why: string
  .items[].title: string
  .total: number
  .warnings: list
alerts gives:
  .: object
  .alerts: list
  .alerts[]: object
  .alerts[].at: string
  .alerts[].findings: list
  .alerts[].findings[]: object
  .alerts[].findings[].actual: string
  .alerts[].findings[].author: string
  .alerts[].findings[].createdAt: string
  .alerts[].findings[].expected: string
  .alerts[].findings[].file: string
  .alerts[].findings[].fix: string
  .alerts[].findings[].id: string
  .alerts[].findings[].line: number
  .alerts[].findings[].origin: string
  .alerts[].findings[].round: number
  .alerts[].findings[].severity: string
  .alerts[].findings[].severity major: offered
  .alerts[].findings[].severity nit: offered
  .alerts[].findings[].status: string
  .alerts[].id: string
  .alerts[].kind: string
  .alerts[].kind rework: offered
  .alerts[].project: string
  .alerts[].source: string
  .alerts[].status: string
  .alerts[].taskId: string
  .alerts[].text: string
  .alerts[].title: string
  .total: number
  .warnings: list
evidence gives:
  .: object
  .changes: list
  .commits: list
  .commits[]: object
  .commits[].at: string
  .commits[].author: string
  .commits[].hash: string
  .commits[].subject: string
  .commits[].task: string
  .findings: list
  .findings[]: object
  .findings[].actual: string
  .findings[].author: string
  .findings[].createdAt: string
  .findings[].expected: string
  .findings[].file: string
  .findings[].fix: string
  .findings[].id: string
  .findings[].line: number
  .findings[].origin: string
  .findings[].resolution: string
  .findings[].round: number
  .findings[].severity: string
  .findings[].severity blocker: offered
  .findings[].severity major: offered
  .findings[].severity minor: offered
  .findings[].status: string
  .findings[].task: string
  .findings[].updatedAt: string
  .id: string
  .narrative: object
  .narrative.state: string
  .narrative.state pending: offered
  .path: string
  .project: string
  .rework: list
  .rework[]: object
  .rework[].bounces: number
  .rework[].task: string
  .timeline: list
  .timeline[]: object
  .timeline[].at: string
  .timeline[].task: string
  .timeline[].text: string
  .title: string
  .total: number
  .tree: list
  .tree[]: object
  .tree[].authors: list
  .tree[].authors[]: string
  .tree[].criteria: string
  .tree[].depth: number
  .tree[].description: string
  .tree[].handOffs: list
  .tree[].handOffs[]: object
  .tree[].handOffs[].label: string
  .tree[].handOffs[].text: string
  .tree[].id: string
  .tree[].pullRequest: string
  .tree[].status: string
  .tree[].team: string
  .tree[].title: string
  .unreadableTasks: list
trace gives:
  .: object
  .after: list
  .after[]: object
  .after[].detail: string
  .after[].id: string
  .after[].path: string
  .after[].stage: string
  .after[].title: string
  .after[].why: string
  .before: list
  .doubts: list
  .step: object
  .step.detail: string
  .step.id: string
  .step.path: string
  .step.stage: string
  .step.title: string
  .total: number
  .warnings: list
mark gives:
  .: object
  .outcome: string
  .outcome shipped: offered
  .tasks: list
  .tasks[]: object
  .tasks[].id: string
  .tasks[].path: string
  .tasks[].title: string
  .warnings: list
report gives:
  .: object
  .highlights: list
  .highlights[]: object
  .highlights[].completedAt: string
  .highlights[].from: string
  .highlights[].gist: string
  .highlights[].id: string
  .highlights[].path: string
  .highlights[].title: string
  .name: string
  .notShipped: list
  .path: string
  .shipped: list
  .shipped[]: object
  .shipped[].completedAt: string
  .shipped[].id: string
  .shipped[].kind: string
  .shipped[].kind feature: offered
  .shipped[].path: string
  .shipped[].title: string
  .summary: object
  .summary.by: "null"
  .summary.state: string
  .summary.state pending: offered
  .summary.text: string
  .total: number
  .warnings: list
  .warnings[]: string
why gives:
  .: object
  .path: string
  .tasks: list
  .total: number
  .warnings: list
  .warnings[]: string
search gives:
  .: object
  .matched: string
  .matched all: offered
  .results: list
  .results[]: object
  .results[].id: string
  .results[].kind: string
  .results[].kind task: offered
  .results[].part: string
  .results[].part findings: offered
  .results[].part text: offered
  .results[].path: string
  .results[].snippet: string
  .results[].title: string
  .total: number
  .unreadable: list
search_knowledge gives:
  .: object
  .results: list
curate_vault gives:
  .: object
  .changed: boolean
  .id: string
  .path: string
  .refreshed: boolean
  .state: string
  .state written: offered
  .warnings: list
note gives:
  .: object
  .created: boolean
  .notice: string
  .path: string
  .sent: boolean
waive_finding gives:
  .: object
  .accepted: boolean
  .message: string
  .path: string
  .recorded: string
  .recorded source: offered
notify_list gives:
  .: object
  .notifications: list
  .notifications[]: object
  .notifications[].acknowledged: boolean
  .notifications[].at: string
  .notifications[].body: string
  .notifications[].id: string
  .notifications[].priority: string
  .notifications[].subject: string
  .notifications[].taskId: string
  .notifications[].type: string
  .total: number
notify_get gives:
  .: object
  .acknowledged: boolean
  .at: string
  .body: string
  .id: string
  .priority: string
  .subject: string
  .taskId: string
  .type: string
playbook_list gives:
  .: object
  .playbooks: list
  .playbooks[]: object
  .playbooks[].id: string
  .playbooks[].problem: string
  .playbooks[].procedure: string
  .playbooks[].status: string
  .playbooks[].taskIds: list
  .playbooks[].taskIds[]: string
  .playbooks[].title: string
  .total: number
approve_playbook gives:
  .: object
  .id: string
  .problem: string
  .procedure: string
  .status: string
  .taskIds: list
  .taskIds[]: string
  .title: string
archive_playbook gives:
  .: object
  .id: string
  .problem: string
  .procedure: string
  .status: string
  .taskIds: list
  .taskIds[]: string
  .title: string
reject_playbook gives:
  .: object
  .id: string
  .problem: string
  .procedure: string
  .status: string
  .taskIds: list
  .taskIds[]: string
  .title: string
thread_list gives:
  .: object
  .threads: list
  .threads[]: object
  .threads[].id: string
  .threads[].lastMessage: string
  .threads[].lastMessageAt: string
  .threads[].taskId: string
  .threads[].topic: string
  .threads[].with: string
  .total: number
thread_get gives:
  .: object
  .messages: list
  .messages[]: object
  .messages[].at: string
  .messages[].from: string
  .messages[].id: string
  .messages[].text: string
  .total: number
reply gives:
  .: object
  .at: string
  .from: string
  .id: string
  .text: string
audit_next gives:
  .: string
  last line: WAITING_FOR_VERDICT
audit_status gives:
  .: object
  .fixed: number
  .questions: list
  .questions[]: object
  .questions[].id: string
  .questions[].line: number
  .questions[].packages: list
  .questions[].tasks: list
  .questions[].title: string
  .questions[].work: string
  .toFix: number
  .total: number
  .warnings: list
audit_record gives:
  .: string
  last line: WAITING_FOR_VERDICT
git_status gives:
  .: string
git_log gives:
  .: string
git_diff gives:
  .: string
git_branches gives:
  .: string
