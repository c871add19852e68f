server:
  name: task-annals
pending takes:
  effect: ""
  needs: ""
  .project: at least 1 | at most 500 | string
  .all: boolean | default false
  .limit: at least 1 | at most 50 | default 20 | integer
  .offset: at least 0 | at most 9007199254740991 | default 0 | integer
evidence takes:
  effect: ""
  needs: task_id
  .task_id: at least 1 | at most 500 | string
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
triage takes:
  effect: ""
  needs: ""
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
git_branches takes:
  effect: ""
  needs: ""
pending gives:
  .: object
  .nextOffset: number
  .roots: list
  .roots[]: object
  .roots[].completedAt: string
  .roots[].id: string
  .roots[].project: string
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
