plugin:
  id: task-annals
commands:
  adopt-notes: offered
  answer-audit: offered
  answer-audit-question: offered
  check-audit: offered
  copy-task-address: offered
  export-findings: offered
  export-period: offered
  export-tree: offered
  filter-audit: offered
  forget-task: offered
  import-audit: offered
  import-sarif: offered
  open-desk: offered
  open-history: offered
  preview-sync: offered
  rematerialize-note: offered
  repair-note: offered
  review-codebase: offered
  review-plan: offered
  search-history: offered
  show-alerts: offered
  stop-sync: offered
  sweep-now: offered
  sync-now: offered
  sync-status: offered
  trace: offered
  update-pages: offered
  write-audit-plan: offered
  write-narrative: offered
  write-reflection: offered
view types:
  task-annals-desk: offered
  task-annals-history: offered
  task-annals-trace: offered
hover sources:
  task-annals: offered
address actions:
  task-annals: offered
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
  "[].narrative.state not needed": offered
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
