plugin:
  id: task-annals
commands:
  adopt-notes: offered
  answer-audit: offered
  answer-audit-question: offered
  check-audit: offered
  confirm-summary: offered
  copy-task-address: offered
  draft-summary: offered
  export-findings: offered
  export-period: offered
  export-tree: offered
  filter-audit: offered
  forget-task: offered
  import-audit: offered
  import-sarif: offered
  mark-outcome: offered
  open-desk: offered
  open-history: offered
  preview-sync: offered
  rematerialize-note: offered
  repair-note: offered
  reshape-notes: offered
  review-codebase: offered
  review-plan: offered
  search-history: offered
  shape-notes: offered
  show-alerts: offered
  stop-sync: offered
  sweep-now: offered
  sync-now: offered
  sync-status: offered
  tie-commit: offered
  trace: offered
  untie-commit: offered
  update-pages: offered
  why: offered
  write-audit-plan: offered
  write-audit-tasks: offered
  write-narrative: offered
  write-reflection: offered
  write-report: offered
view types:
  task-annals-desk: offered
  task-annals-history: offered
  task-annals-trace: offered
hover sources:
  task-annals: offered
address actions:
  task-annals: offered
Bases layouts:
  task-annals-history: offered
command line:
  task-annals:narrate: offered
  task-annals:narrate accept: offered
  task-annals:narrate by: offered
  task-annals:narrate draft: offered
  task-annals:narrate format: offered
  task-annals:narrate not-needed: offered
  task-annals:narrate still-accurate: offered
  task-annals:narrate task: offered
  task-annals:narrate text: offered
  task-annals:pending: offered
  task-annals:pending all: offered
  task-annals:pending format: offered
  task-annals:pending period: offered
  task-annals:pending project: offered
  task-annals:report: offered
  task-annals:report format: offered
  task-annals:report milestone: offered
  task-annals:report period: offered
  task-annals:report project: offered
  task-annals:report range: offered
  task-annals:sync: offered
  task-annals:sync dry-run: offered
  task-annals:sync format: offered
  task-annals:sync source: offered
code blocks:
  annals: offered
api:
  version: "1"
  task: function
  completedRoots: function
  onRootCompleted: function
api.task(id):
  .: object
  .address: string
  .assignee: string
  .completedAt: string
  .createdAt: string
  .id: string
  .parentId: string
  .path: string
  .project: string
  .state: string
  .state completed: offered
  .status: string
  .team: string
  .title: string
api.task(an unknown id):
  .: undefined
api.completedRoots():
  .: list
  "[]": object
  "[].address": string
  "[].assignee": string
  "[].completedAt": string
  "[].createdAt": string
  "[].cycleMillis": number
  "[].id": string
  "[].narrative": object
  "[].narrative.state": string
  "[].narrative.state draft": offered
  "[].narrative.state pending": offered
  "[].narrative.state stale": offered
  "[].narrative.state written": offered
  "[].narrative.text": string
  "[].openFindings": number
  "[].path": string
  "[].project": string
  "[].rework": number
  "[].state": string
  "[].state completed": offered
  "[].status": string
  "[].subtaskIds": list
  "[].subtaskIds[]": string
  "[].team": string
  "[].title": string
api.completedRoots({ search, project, team, assignee, narrative, from, to }):
  .: list
  "[]": object
  "[].address": string
  "[].assignee": string
  "[].completedAt": string
  "[].createdAt": string
  "[].cycleMillis": number
  "[].id": string
  "[].narrative": object
  "[].narrative.state": string
  "[].narrative.state stale": offered
  "[].narrative.text": string
  "[].openFindings": number
  "[].path": string
  "[].project": string
  "[].rework": number
  "[].state": string
  "[].state completed": offered
  "[].status": string
  "[].subtaskIds": list
  "[].subtaskIds[]": string
  "[].team": string
  "[].title": string
api.onRootCompleted(listener):
  returns: function
  .: object
  .address: string
  .assignee: string
  .completedAt: string
  .createdAt: string
  .cycleMillis: number
  .id: string
  .narrative: object
  .narrative.state: string
  .narrative.state pending: offered
  .narrative.text: string
  .openFindings: number
  .path: string
  .project: string
  .rework: number
  .state: string
  .state completed: offered
  .status: string
  .subtaskIds: list
  .team: string
  .title: string
the event task-annals:root-completed:
  .: object
  .address: string
  .assignee: string
  .completedAt: string
  .createdAt: string
  .cycleMillis: number
  .id: string
  .narrative: object
  .narrative.state: string
  .narrative.state pending: offered
  .narrative.text: string
  .openFindings: number
  .path: string
  .project: string
  .rework: number
  .state: string
  .state completed: offered
  .status: string
  .subtaskIds: list
  .team: string
  .title: string
