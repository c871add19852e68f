annals sync --vault v --source roboco:https://tracker.invalid --dry-run:
  exit code: "0"
  .: object
  .sources: list
  .sources[]: object
  .sources[].cancelled: boolean
  .sources[].counts: object
  .sources[].counts.awaits-adoption: number
  .sources[].counts.created: number
  .sources[].counts.duplicate: number
  .sources[].counts.failed: number
  .sources[].counts.forgotten: number
  .sources[].counts.kept: number
  .sources[].counts.needs-repair: number
  .sources[].counts.newer: number
  .sources[].counts.rescued: number
  .sources[].counts.unchanged: number
  .sources[].counts.unreadable: number
  .sources[].counts.updated: number
  .sources[].counts.waiting: number
  .sources[].dryRun: boolean
  .sources[].items: list
  .sources[].items[]: object
  .sources[].items[].id: string
  .sources[].items[].outcome: string
  .sources[].items[].outcome created: offered
  .sources[].items[].path: string
  .sources[].projects: list
  .sources[].projects[]: string
  .sources[].selected: object
  .sources[].selected.linkedTasks: number
  .sources[].selected.roots: number
  .sources[].selected.tasksInTrees: number
  .sources[].source: string
  .sources[].tasks: number
  .sources[].underOpenRoots: number
  .sources[].warnings: list
annals sync --vault v --source roboco:https://tracker.invalid --all --pages:
  exit code: "0"
  .: object
  .pages: object
  .pages.counts: object
  .pages.counts.created: number
  .pages.items: list
  .pages.items[]: object
  .pages.items[].id: string
  .pages.items[].outcome: string
  .pages.items[].outcome created: offered
  .pages.items[].path: string
  .sources: list
  .sources[]: object
  .sources[].cancelled: boolean
  .sources[].counts: object
  .sources[].counts.awaits-adoption: number
  .sources[].counts.created: number
  .sources[].counts.duplicate: number
  .sources[].counts.failed: number
  .sources[].counts.forgotten: number
  .sources[].counts.kept: number
  .sources[].counts.needs-repair: number
  .sources[].counts.newer: number
  .sources[].counts.rescued: number
  .sources[].counts.unchanged: number
  .sources[].counts.unreadable: number
  .sources[].counts.updated: number
  .sources[].counts.waiting: number
  .sources[].dryRun: boolean
  .sources[].items: list
  .sources[].items[]: object
  .sources[].items[].id: string
  .sources[].items[].outcome: string
  .sources[].items[].outcome created: offered
  .sources[].items[].path: string
  .sources[].projects: list
  .sources[].projects[]: string
  .sources[].selected: object
  .sources[].selected.linkedTasks: number
  .sources[].selected.roots: number
  .sources[].selected.tasksInTrees: number
  .sources[].source: string
  .sources[].tasks: number
  .sources[].underOpenRoots: number
  .sources[].warnings: list
annals sync --vault v --source json:absent.json:
  exit code: "2"
  .: object
  .sources: list
  .sources[]: object
  .sources[].error: string
  .sources[].source: string
annals sync --vault v --source roboco:https://tracker.invalid --source json:absent.json:
  exit code: "1"
  .: object
  .sources: list
  .sources[]: object
  .sources[].cancelled: boolean
  .sources[].counts: object
  .sources[].counts.awaits-adoption: number
  .sources[].counts.created: number
  .sources[].counts.duplicate: number
  .sources[].counts.failed: number
  .sources[].counts.forgotten: number
  .sources[].counts.kept: number
  .sources[].counts.needs-repair: number
  .sources[].counts.newer: number
  .sources[].counts.rescued: number
  .sources[].counts.unchanged: number
  .sources[].counts.unreadable: number
  .sources[].counts.updated: number
  .sources[].counts.waiting: number
  .sources[].dryRun: boolean
  .sources[].error: string
  .sources[].items: list
  .sources[].projects: list
  .sources[].projects[]: string
  .sources[].selected: object
  .sources[].selected.linkedTasks: number
  .sources[].selected.roots: number
  .sources[].selected.tasksInTrees: number
  .sources[].source: string
  .sources[].tasks: number
  .sources[].underOpenRoots: number
  .sources[].warnings: list
annals pending --vault v:
  exit code: "0"
  .: object
  .roots: list
  .roots[]: object
  .roots[].completedAt: string
  .roots[].id: string
  .roots[].path: string
  .roots[].project: string
  .roots[].reasons: list
  .roots[].reasons[]: string
  .roots[].state: string
  .roots[].state pending: offered
  .roots[].title: string
annals triage --vault v:
  exit code: "0"
  .: object
  .items: list
  .items[]: object
  .items[].id: string
  .items[].path: string
  .items[].project: string
  .items[].reasons: list
  .items[].reasons[]: object
  .items[].reasons[].kind: string
  .items[].reasons[].kind rework: offered
  .items[].reasons[].why: string
  .items[].title: string
  .warnings: list
  .warnings[]: string
annals sweep --vault v:
  exit code: "0"
  .: object
  .report: object
  .report.outcome: string
  .report.outcome created: offered
  .report.path: string
  .sources: list
  .sources[]: object
  .sources[].checks: list
  .sources[].checks[]: object
  .sources[].checks[].id: string
  .sources[].checks[].reason: string
  .sources[].checks[].sample: number
  .sources[].checks[].status: string
  .sources[].checks[].title: string
  .sources[].checks[].topic: string
  .sources[].observations: list
  .sources[].observations[]: object
  .sources[].observations[].check: string
  .sources[].observations[].sample: number
  .sources[].observations[].tasks: list
  .sources[].observations[].tasks[]: object
  .sources[].observations[].tasks[].id: string
  .sources[].observations[].tasks[].path: string
  .sources[].observations[].tasks[].title: string
  .sources[].observations[].text: string
  .sources[].observations[].topic: string
  .sources[].open: number
  .sources[].recent: object
  .sources[].recent.from: string
  .sources[].recent.tasks: number
  .sources[].recent.to: string
  .sources[].sawOpenWork: boolean
  .sources[].source: string
  .sources[].tasks: number
  .warnings: list
  .warnings[]: string
annals sweep --vault v --dry-run:
  exit code: "0"
  .: object
  .report: "null"
  .sources: list
  .sources[]: object
  .sources[].checks: list
  .sources[].checks[]: object
  .sources[].checks[].id: string
  .sources[].checks[].reason: string
  .sources[].checks[].sample: number
  .sources[].checks[].status: string
  .sources[].checks[].title: string
  .sources[].checks[].topic: string
  .sources[].observations: list
  .sources[].observations[]: object
  .sources[].observations[].check: string
  .sources[].observations[].sample: number
  .sources[].observations[].tasks: list
  .sources[].observations[].tasks[]: object
  .sources[].observations[].tasks[].id: string
  .sources[].observations[].tasks[].path: string
  .sources[].observations[].tasks[].title: string
  .sources[].observations[].text: string
  .sources[].observations[].topic: string
  .sources[].open: number
  .sources[].recent: object
  .sources[].recent.from: string
  .sources[].recent.tasks: number
  .sources[].recent.to: string
  .sources[].sawOpenWork: boolean
  .sources[].source: string
  .sources[].tasks: number
  .warnings: list
  .warnings[]: string
annals alerts --vault v --source roboco:https://tracker.invalid:
  exit code: "0"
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
  .warnings: list
annals alerts --vault v --dismiss all:
  exit code: "0"
  .: object
  .alerts: list
  .warnings: list
  .warnings[]: string
annals evidence 75a9f8c2 --vault v:
  exit code: "0"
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
annals trace 75a9f8c2 --vault v:
  exit code: "0"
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
  .warnings: list
annals search tide --vault v:
  exit code: "0"
  .: object
  .matched: string
  .matched all: offered
  .results: list
  .results[]: object
  .results[].id: string
  .results[].kind: string
  .results[].kind task: offered
  .results[].line: "null"
  .results[].part: string
  .results[].part findings: offered
  .results[].part text: offered
  .results[].path: string
  .results[].snippet: string
  .results[].title: string
  .total: number
annals export 75a9f8c2 --vault v --out tree.html:
  exit code: "0"
  .: object
  .file: string
  .problems: list
  .tasks: number
  .trees: number
annals reflect 75a9f8c2 --vault v --text Again. --source roboco:https://tracker.invalid --send:
  exit code: "0"
  .: object
  .created: boolean
  .path: string
  .sent: boolean
  .task: string
annals reflect --vault v --text Alone.:
  exit code: "0"
  .: object
  .created: boolean
  .path: string
  .sent: boolean
  .task: "null"
annals forget 4e940f1d --vault v:
  exit code: "0"
  .: object
  .forgotten: boolean
  .id: string
annals search tide --ask --vault v:
  exit code: "0"
  .: object
  .answer: object
  .answer.cited: list
  .answer.cited[]: number
  .answer.markdown: string
  .answer.model: string
  .answer.text: string
  .answer.warnings: list
  .results: list
  .results[]: object
  .results[].id: string
  .results[].kind: string
  .results[].kind task: offered
  .results[].line: "null"
  .results[].part: string
  .results[].part findings: offered
  .results[].part text: offered
  .results[].path: string
  .results[].snippet: string
  .results[].title: string
annals narrate 75a9f8c2 --vault v --draft:
  exit code: "0"
  .: object
  .changed: boolean
  .completedAt: string
  .draft: object
  .draft.model: string
  .draft.remarks: list
  .draft.text: string
  .id: string
  .path: string
  .project: string
  .state: string
  .state draft: offered
  .title: string
annals narrate 75a9f8c2 --vault v --accept:
  exit code: "0"
  .: object
  .changed: boolean
  .completedAt: string
  .id: string
  .path: string
  .project: string
  .state: string
  .state written: offered
  .title: string
annals narrate 75a9f8c2 --vault v --file -:
  exit code: "0"
  .: object
  .changed: boolean
  .completedAt: string
  .id: string
  .path: string
  .project: string
  .state: string
  .state written: offered
  .title: string
"annals sync --vault v --source roboco:https://tracker.invalid # after a change":
  exit code: "0"
  .: object
  .sources: list
  .sources[]: object
  .sources[].cancelled: boolean
  .sources[].counts: object
  .sources[].counts.awaits-adoption: number
  .sources[].counts.created: number
  .sources[].counts.duplicate: number
  .sources[].counts.failed: number
  .sources[].counts.forgotten: number
  .sources[].counts.kept: number
  .sources[].counts.needs-repair: number
  .sources[].counts.newer: number
  .sources[].counts.rescued: number
  .sources[].counts.unchanged: number
  .sources[].counts.unreadable: number
  .sources[].counts.updated: number
  .sources[].counts.waiting: number
  .sources[].dryRun: boolean
  .sources[].items: list
  .sources[].items[]: object
  .sources[].items[].id: string
  .sources[].items[].outcome: string
  .sources[].items[].outcome updated: offered
  .sources[].items[].path: string
  .sources[].projects: list
  .sources[].projects[]: string
  .sources[].selected: object
  .sources[].selected.linkedTasks: number
  .sources[].selected.roots: number
  .sources[].selected.tasksInTrees: number
  .sources[].source: string
  .sources[].tasks: number
  .sources[].underOpenRoots: number
  .sources[].warnings: list
annals waive aaaaaaaa --vault v --note Fine. --local:
  exit code: "0"
  .: object
  .accepted: boolean
  .finding: string
  .message: string
  .path: string
  .recorded: string
  .recorded local: offered
  .task: string
annals waive bbbbbbbb --vault v --note Fine. --source roboco:https://tracker.invalid:
  exit code: "0"
  .: object
  .accepted: boolean
  .finding: string
  .message: string
  .path: string
  .recorded: string
  .recorded source: offered
  .task: string
"annals sync --vault v --source roboco:https://tracker.invalid # with a damaged note":
  exit code: "1"
  .: object
  .sources: list
  .sources[]: object
  .sources[].cancelled: boolean
  .sources[].counts: object
  .sources[].counts.awaits-adoption: number
  .sources[].counts.created: number
  .sources[].counts.duplicate: number
  .sources[].counts.failed: number
  .sources[].counts.forgotten: number
  .sources[].counts.kept: number
  .sources[].counts.needs-repair: number
  .sources[].counts.newer: number
  .sources[].counts.rescued: number
  .sources[].counts.unchanged: number
  .sources[].counts.unreadable: number
  .sources[].counts.updated: number
  .sources[].counts.waiting: number
  .sources[].dryRun: boolean
  .sources[].items: list
  .sources[].items[]: object
  .sources[].items[].id: string
  .sources[].items[].message: string
  .sources[].items[].outcome: string
  .sources[].items[].outcome needs-repair: offered
  .sources[].items[].path: string
  .sources[].projects: list
  .sources[].projects[]: string
  .sources[].selected: object
  .sources[].selected.linkedTasks: number
  .sources[].selected.roots: number
  .sources[].selected.tasksInTrees: number
  .sources[].source: string
  .sources[].tasks: number
  .sources[].underOpenRoots: number
  .sources[].warnings: list
"annals doctor --vault v --offline # with a damaged note":
  exit code: "1"
  .: object
  .checks: list
  .checks[]: object
  .checks[].files: list
  .checks[].files[]: object
  .checks[].files[].detail: string
  .checks[].files[].path: string
  .checks[].message: string
  .checks[].name: string
  .checks[].remedy: string
  .checks[].status: string
  .checks[].topic: string
  .problems: number
  .vault: string
  .version: string
  .warnings: number
annals repair --vault v:
  exit code: "0"
  .: object
  .notes: list
  .notes[]: object
  .notes[].damage: string
  .notes[].id: string
  .notes[].path: string
  .pages: list
  .pages[]: object
  .pages[].damage: string
  .pages[].id: string
  .pages[].path: string
annals adopt --vault old --source roboco:https://tracker.invalid:
  exit code: "0"
  .: object
  .dryRun: boolean
  .items: list
  .items[]: object
  .items[].id: string
  .items[].outcome: string
  .items[].outcome adopted: offered
  .items[].path: string
  .warnings: list
annals adopt --vault old --source roboco:https://tracker.invalid --apply:
  exit code: "0"
  .: object
  .dryRun: boolean
  .items: list
  .items[]: object
  .items[].id: string
  .items[].outcome: string
  .items[].outcome adopted: offered
  .items[].path: string
  .sync: object
  .sync.cancelled: boolean
  .sync.counts: object
  .sync.counts.awaits-adoption: number
  .sync.counts.created: number
  .sync.counts.duplicate: number
  .sync.counts.failed: number
  .sync.counts.forgotten: number
  .sync.counts.kept: number
  .sync.counts.needs-repair: number
  .sync.counts.newer: number
  .sync.counts.rescued: number
  .sync.counts.unchanged: number
  .sync.counts.unreadable: number
  .sync.counts.updated: number
  .sync.counts.waiting: number
  .sync.dryRun: boolean
  .sync.items: list
  .sync.items[]: object
  .sync.items[].id: string
  .sync.items[].outcome: string
  .sync.items[].outcome created: offered
  .sync.items[].outcome updated: offered
  .sync.items[].path: string
  .sync.projects: list
  .sync.projects[]: string
  .sync.selected: object
  .sync.selected.linkedTasks: number
  .sync.selected.roots: number
  .sync.selected.tasksInTrees: number
  .sync.source: string
  .sync.tasks: number
  .sync.underOpenRoots: number
  .sync.warnings: list
  .warnings: list
annals pages --vault old:
  exit code: "0"
  .: object
  .counts: object
  .counts.created: number
  .items: list
  .items[]: object
  .items[].id: string
  .items[].outcome: string
  .items[].outcome created: offered
  .items[].path: string
annals rename-source roboco ferry --vault old:
  exit code: "0"
  .: object
  .from: string
  .notes: number
  .to: string
annals reshape --vault old --dry-run:
  exit code: "0"
  .: object
  .cancelled: boolean
  .dryRun: boolean
  .items: list
  .items[]: object
  .items[].changes: list
  .items[].changes[]: string
  .items[].id: string
  .items[].movedTo: string
  .items[].outcome: string
  .items[].outcome relinked: offered
  .items[].outcome reshaped: offered
  .items[].path: string
  .notes: number
  .offPattern: number
annals reshape --vault old --move-all:
  exit code: "0"
  .: object
  .cancelled: boolean
  .dryRun: boolean
  .items: list
  .items[]: object
  .items[].changes: list
  .items[].changes[]: string
  .items[].id: string
  .items[].movedTo: string
  .items[].outcome: string
  .items[].outcome relinked: offered
  .items[].outcome reshaped: offered
  .items[].path: string
  .notes: number
  .offPattern: number
annals audit import asked.md --out questions.md:
  exit code: "0"
  .: object
  .answeredCount: number
  .file: string
  .questionCount: number
  .unlabelledCount: number
  .unread: list
  .verdictCount: number
"annals audit plan questions.md # unfinished":
  exit code: "1"
  .: object
  .ok: boolean
  .open: list
  .open[]: string
  .problems: list
annals audit answer questions.md Q1 --verdict bug --text Drop.:
  exit code: "0"
  .: object
  .answeredCount: number
  .question: object
  .question.answered: boolean
  .question.id: string
  .question.line: number
  .question.reason: string
  .question.references: list
  .question.references[]: object
  .question.references[].line: number
  .question.references[].path: string
  .question.struck: boolean
  .question.theme: string
  .question.title: string
  .question.unlabelledAnswer: "null"
  .question.verdict: string
  .question.verdict bug: offered
  .questionCount: number
  .verdictCount: number
annals audit show questions.md:
  exit code: "0"
  .: object
  .answeredCount: number
  .questionCount: number
  .questions: list
  .questions[]: object
  .questions[].answered: boolean
  .questions[].id: string
  .questions[].line: number
  .questions[].reason: string
  .questions[].references: list
  .questions[].references[]: object
  .questions[].references[].line: number
  .questions[].references[].path: string
  .questions[].struck: boolean
  .questions[].theme: string
  .questions[].title: string
  .questions[].unlabelledAnswer: "null"
  .questions[].verdict: null | string
  .questions[].verdict bug: offered
  .setAside: list
  .unread: list
  .verdictCount: number
annals audit answer questions.md Q2 --verdict bug --text Catch.:
  exit code: "0"
  .: object
  .answeredCount: number
  .question: object
  .question.answered: boolean
  .question.id: string
  .question.line: number
  .question.reason: string
  .question.references: list
  .question.struck: boolean
  .question.theme: string
  .question.title: string
  .question.unlabelledAnswer: "null"
  .question.verdict: string
  .question.verdict bug: offered
  .questionCount: number
  .verdictCount: number
annals audit answer questions.md:
  exit code: "0"
  .: object
  .answeredCount: number
  .questionCount: number
  .verdictCount: number
annals audit plan questions.md:
  exit code: "0"
  .: object
  .file: string
  .keptEdits: number
  .ok: boolean
  .open: list
  .packages: list
  .packages[]: object
  .packages[].name: string
  .packages[].question: string
  .problems: list
  .unread: list
annals audit check plan.md:
  exit code: "0"
  .: object
  .fixed: list
  .ok: boolean
  .problems: list
annals audit tasks plan.md --format beads --out tasks.jsonl:
  exit code: "0"
  .: object
  .existing: list
  .file: string
  .format: string
  .leftOut: list
  .written: list
  .written[]: string
annals audit status questions.md --vault old:
  exit code: "0"
  .: object
  .fixed: number
  .questions: list
  .questions[]: object
  .questions[].id: string
  .questions[].line: number
  .questions[].packages: list
  .questions[].packages[]: object
  .questions[].packages[].id: string
  .questions[].packages[].line: number
  .questions[].packages[].path: string
  .questions[].tasks: list
  .questions[].title: string
  .questions[].work: string
  .toFix: number
  .warnings: list
  .warnings[]: string
annals audit check questions.md:
  exit code: "1"
  .: object
  .answeredCount: number
  .fixed: list
  .ok: boolean
  .problems: list
  .problems[]: object
  .problems[].code: string
  .problems[].code duplicate-id: offered
  .problems[].code few-questions: offered
  .problems[].fixable: boolean
  .problems[].line: number
  .problems[].message: string
  .problems[].question: null | string
  .problems[].severity: string
  .problems[].severity error: offered
  .problems[].severity warning: offered
  .questionCount: number
  .setAside: list
  .unread: list
  .verdictCount: number
annals audit check questions.md --fix:
  exit code: "0"
  .: object
  .answeredCount: number
  .fixed: list
  .fixed[]: string
  .ok: boolean
  .problems: list
  .problems[]: object
  .problems[].code: string
  .problems[].code few-questions: offered
  .problems[].fixable: boolean
  .problems[].line: number
  .problems[].message: string
  .problems[].question: "null"
  .problems[].severity: string
  .problems[].severity warning: offered
  .questionCount: number
  .setAside: list
  .unread: list
  .verdictCount: number
annals audit review src --out found.md --dry-run:
  exit code: "0"
  .: object
  .endpoint: string
  .files: list
  .files[]: string
  .model: string
  .notRead: list
  .notRead[]: object
  .notRead[].path: string
  .notRead[].reason: string
  .tokens: number
annals audit review src --out found.md:
  exit code: "0"
  .: object
  .answeredCount: number
  .droppedCitations: number
  .droppedQuestions: number
  .endpoint: string
  .failures: list
  .file: string
  .files: list
  .files[]: string
  .model: string
  .notRead: list
  .notRead[]: object
  .notRead[].path: string
  .notRead[].reason: string
  .questionCount: number
  .tokens: number
  .verdictCount: number
annals review run Plans/login.md --repo .:
  exit code: "1"
  .: object
  .changes: "null"
  .dropped: number
  .escalated: boolean
  .file: string
  .findings: list
  .findings[]: object
  .findings[].citations: list
  .findings[].citations[]: object
  .findings[].citations[].file: string
  .findings[].citations[].line: number
  .findings[].citations[].lines: list
  .findings[].citations[].lines[]: object
  .findings[].citations[].lines[].number: number
  .findings[].citations[].lines[].text: string
  .findings[].citations[].outcome: string
  .findings[].citations[].outcome holds: offered
  .findings[].citations[].outcome no-line: offered
  .findings[].citations[].path: string
  .findings[].citations[].quote: string
  .findings[].downgrade: null | object
  .findings[].downgrade.from: string
  .findings[].downgrade.reason: string
  .findings[].evidence: string
  .findings[].file: string
  .findings[].fix: string
  .findings[].id: string
  .findings[].level: number
  .findings[].line: number
  .findings[].location: string
  .findings[].origin: string
  .findings[].severity: string
  .findings[].severity CRITICAL: offered
  .findings[].severity MEDIUM: offered
  .findings[].status: string
  .findings[].title: string
  .round: number
  .stated: string
  .verdict: string
  .verdict FAIL: offered
  .written: boolean
"annals review run Plans/login.md --repo . # a second round":
  exit code: "1"
  .: object
  .changes: object
  .changes.fixed: number
  .changes.new: number
  .changes.stillThere: number
  .dropped: number
  .escalated: boolean
  .file: string
  .findings: list
  .findings[]: object
  .findings[].citations: list
  .findings[].citations[]: object
  .findings[].citations[].file: string
  .findings[].citations[].line: number
  .findings[].citations[].lines: list
  .findings[].citations[].lines[]: object
  .findings[].citations[].lines[].number: number
  .findings[].citations[].lines[].text: string
  .findings[].citations[].outcome: string
  .findings[].citations[].outcome holds: offered
  .findings[].citations[].outcome no-line: offered
  .findings[].citations[].path: string
  .findings[].citations[].quote: string
  .findings[].downgrade: null | object
  .findings[].downgrade.from: string
  .findings[].downgrade.reason: string
  .findings[].evidence: string
  .findings[].file: string
  .findings[].fix: string
  .findings[].id: string
  .findings[].level: number
  .findings[].line: number
  .findings[].location: string
  .findings[].origin: string
  .findings[].severity: string
  .findings[].severity CRITICAL: offered
  .findings[].severity MEDIUM: offered
  .findings[].status: string
  .findings[].title: string
  .round: number
  .stated: string
  .verdict: string
  .verdict FAIL: offered
  .written: boolean
annals review show Plans/login.review-1.md:
  exit code: "0"
  .: object
  .findings: list
  .findings[]: object
  .findings[].evidence: string
  .findings[].file: string
  .findings[].fix: string
  .findings[].id: string
  .findings[].line: number
  .findings[].location: string
  .findings[].origin: string
  .findings[].round: number
  .findings[].severity: string
  .findings[].severity CRITICAL: offered
  .findings[].severity MEDIUM: offered
  .findings[].status: string
  .findings[].title: string
  .patterns: list
  .round: number
  .setAside: list
  .unread: list
  .verdict: string
  .verdict FAIL: offered
  .word: string
annals review check Plans/login.review-1.md --repo .:
  exit code: "1"
  .: object
  .commit: "null"
  .findings: list
  .findings[]: object
  .findings[].citations: list
  .findings[].citations[]: object
  .findings[].citations[].file: string
  .findings[].citations[].line: number
  .findings[].citations[].lines: list
  .findings[].citations[].lines[]: object
  .findings[].citations[].lines[].number: number
  .findings[].citations[].lines[].text: string
  .findings[].citations[].outcome: string
  .findings[].citations[].outcome holds: offered
  .findings[].citations[].outcome no-line: offered
  .findings[].citations[].path: string
  .findings[].citations[].quote: string
  .findings[].downgrade: "null"
  .findings[].evidence: string
  .findings[].file: string
  .findings[].fix: string
  .findings[].id: string
  .findings[].level: number
  .findings[].line: number
  .findings[].location: string
  .findings[].origin: string
  .findings[].round: number
  .findings[].severity: string
  .findings[].severity CRITICAL: offered
  .findings[].severity MEDIUM: offered
  .findings[].status: string
  .findings[].title: string
  .ok: boolean
  .problems: list
  .problems[]: object
  .problems[].code: string
  .problems[].code citation: offered
  .problems[].message: string
  .problems[].severity: string
  .problems[].severity warning: offered
  .reasons: list
  .setAside: list
  .stated: string
  .unread: list
  .verdict: string
  .verdict FAIL: offered
annals review false-positive Plans/login.review-1.md A1 --reason Unused.:
  exit code: "0"
  .: object
  .file: string
  .finding: string
"annals review check Plans/login.review-1.md --repo . # after a dismissal":
  exit code: "0"
  .: object
  .commit: "null"
  .findings: list
  .findings[]: object
  .findings[].citations: list
  .findings[].citations[]: object
  .findings[].citations[].file: string
  .findings[].citations[].line: number
  .findings[].citations[].lines: list
  .findings[].citations[].lines[]: object
  .findings[].citations[].lines[].number: number
  .findings[].citations[].lines[].text: string
  .findings[].citations[].outcome: string
  .findings[].citations[].outcome holds: offered
  .findings[].citations[].outcome no-line: offered
  .findings[].citations[].path: string
  .findings[].citations[].quote: string
  .findings[].downgrade: "null"
  .findings[].evidence: string
  .findings[].file: string
  .findings[].fix: string
  .findings[].id: string
  .findings[].level: number
  .findings[].line: number
  .findings[].location: string
  .findings[].origin: string
  .findings[].resolution: string
  .findings[].round: number
  .findings[].severity: string
  .findings[].severity CRITICAL: offered
  .findings[].severity MEDIUM: offered
  .findings[].status: string
  .findings[].title: string
  .ok: boolean
  .problems: list
  .problems[]: object
  .problems[].code: string
  .problems[].code citation: offered
  .problems[].code verdict: offered
  .problems[].message: string
  .problems[].severity: string
  .problems[].severity warning: offered
  .reasons: list
  .reasons[]: string
  .setAside: list
  .stated: string
  .unread: list
  .verdict: string
  .verdict PASS: offered
annals review export Plans/login.review-1.md:
  exit code: "0"
  .: object
  .runs: list
  .runs[]: object
  .runs[].results: list
  .runs[].results[]: object
  .runs[].results[].level: string
  .runs[].results[].locations: list
  .runs[].results[].locations[]: object
  .runs[].results[].locations[].physicalLocation: object
  .runs[].results[].locations[].physicalLocation.artifactLocation: object
  .runs[].results[].locations[].physicalLocation.artifactLocation.uri: string
  .runs[].results[].locations[].physicalLocation.region: object
  .runs[].results[].locations[].physicalLocation.region.startLine: number
  .runs[].results[].message: object
  .runs[].results[].message.text: string
  .runs[].results[].properties: object
  .runs[].results[].properties.evidence: string
  .runs[].results[].properties.id: string
  .runs[].results[].properties.location: string
  .runs[].results[].properties.origin: string
  .runs[].results[].properties.round: number
  .runs[].results[].properties.severity: string
  .runs[].results[].properties.severity CRITICAL: offered
  .runs[].results[].properties.severity MEDIUM: offered
  .runs[].results[].properties.status: string
  .runs[].results[].ruleId: string
  .runs[].results[].suppressions: list
  .runs[].results[].suppressions[]: object
  .runs[].results[].suppressions[].justification: string
  .runs[].results[].suppressions[].kind: string
  .runs[].results[].suppressions[].kind external: offered
  .runs[].tool: object
  .runs[].tool.driver: object
  .runs[].tool.driver.name: string
  .version: string
annals review export Plans/login.review-1.md --out found.sarif:
  exit code: "0"
  .: object
  .count: number
  .file: string
  .format: string
annals review export --vault v --format csv:
  exit code: "0"
  .: object
  .csv: string
annals review import found.sarif:
  exit code: "0"
  .: object
  .file: string
  .findings: list
  .findings[]: object
  .findings[].category: string
  .findings[].description: string
  .findings[].file: string
  .findings[].id: string
  .findings[].line: number
  .findings[].location: string
  .findings[].origin: string
  .findings[].resolution: string
  .findings[].severity: string
  .findings[].severity error: offered
  .findings[].severity warning: offered
  .findings[].status: string
  .findings[].title: string
  .findings[].word: string
  .scanFault: "null"
  .skipped: number
  .tools: list
  .tools[]: string
annals review check unread.md --repo .:
  exit code: "1"
  .: object
  .commit: "null"
  .findings: list
  .ok: boolean
  .problems: list
  .problems[]: object
  .problems[].code: string
  .problems[].code unread: offered
  .problems[].message: string
  .problems[].severity: string
  .problems[].severity warning: offered
  .reasons: list
  .reasons[]: string
  .setAside: list
  .stated: string
  .unread: list
  .unread[]: object
  .unread[].couldBlock: boolean
  .unread[].line: number
  .unread[].reason: string
  .unread[].text: string
  .verdict: string
  .verdict UNDECIDED: offered
annals review label unread.md 5 --as high:
  exit code: "0"
  .: object
  .file: string
  .label: string
  .line: number
annals demo --vault demo:
  exit code: "0"
  .: object
  .sources: list
  .sources[]: object
  .sources[].cancelled: boolean
  .sources[].counts: object
  .sources[].counts.awaits-adoption: number
  .sources[].counts.created: number
  .sources[].counts.duplicate: number
  .sources[].counts.failed: number
  .sources[].counts.forgotten: number
  .sources[].counts.kept: number
  .sources[].counts.needs-repair: number
  .sources[].counts.newer: number
  .sources[].counts.rescued: number
  .sources[].counts.unchanged: number
  .sources[].counts.unreadable: number
  .sources[].counts.updated: number
  .sources[].counts.waiting: number
  .sources[].dryRun: boolean
  .sources[].items: list
  .sources[].items[]: object
  .sources[].items[].id: string
  .sources[].items[].outcome: string
  .sources[].items[].outcome created: offered
  .sources[].items[].path: string
  .sources[].projects: list
  .sources[].projects[]: string
  .sources[].selected: object
  .sources[].selected.linkedTasks: number
  .sources[].selected.roots: number
  .sources[].selected.tasksInTrees: number
  .sources[].source: string
  .sources[].tasks: number
  .sources[].underOpenRoots: number
  .sources[].warnings: list
  .vault: string
annals why src/fare.js:3 --vault demo:
  exit code: "0"
  .: object
  .commit: object
  .commit.at: string
  .commit.author: string
  .commit.hash: string
  .commit.subject: string
  .line: number
  .path: string
  .tasks: list
  .tasks[]: object
  .tasks[].commits: list
  .tasks[].commits[]: object
  .tasks[].commits[].at: string
  .tasks[].commits[].hash: string
  .tasks[].commits[].subject: string
  .tasks[].completedAt: string
  .tasks[].from: string
  .tasks[].id: string
  .tasks[].path: string
  .tasks[].release: string
  .tasks[].title: string
  .tasks[].why: string
  .warnings: list
annals evidence fares-3 --vault demo:
  exit code: "0"
  .: object
  .changes: list
  .commits: list
  .commits[]: object
  .commits[].at: string
  .commits[].author: string
  .commits[].files: list
  .commits[].files[]: object
  .commits[].files[].lines: number
  .commits[].files[].path: string
  .commits[].hash: string
  .commits[].how: string
  .commits[].message: string
  .commits[].release: string
  .commits[].size: list
  .commits[].size[]: number
  .commits[].subject: string
  .commits[].task: string
  .findings: list
  .id: string
  .narrative: object
  .narrative.state: string
  .narrative.state pending: offered
  .path: string
  .rework: list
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
  .tree[].depth: number
  .tree[].handOffs: list
  .tree[].handOffs[]: object
  .tree[].handOffs[].label: string
  .tree[].handOffs[].text: string
  .tree[].id: string
  .tree[].status: string
  .tree[].title: string
  .unreadableTasks: list
annals mark fares-3 --outcome dropped --vault demo:
  exit code: "0"
  .: object
  .outcome: string
  .outcome dropped: offered
  .tasks: list
  .tasks[]: object
  .tasks[].id: string
  .tasks[].path: string
  .tasks[].title: string
  .warnings: list
annals report --period 2026 --vault demo:
  exit code: "0"
  .: object
  .commitsWithoutTask: list
  .commitsWithoutTask[]: object
  .commitsWithoutTask[].hash: string
  .commitsWithoutTask[].lines: number
  .commitsWithoutTask[].subject: string
  .file: "null"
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
  .notShipped[]: object
  .notShipped[].completedAt: string
  .notShipped[].id: string
  .notShipped[].outcome: string
  .notShipped[].outcome dropped: offered
  .notShipped[].path: string
  .notShipped[].title: string
  .notShipped[].why: string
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
  .warnings: list
annals tie fares-1 338bf3e9 --vault demo:
  exit code: "0"
  .: object
  .commit: string
  .id: string
  .shown: boolean
  .tied: boolean
  .warnings: list
annals install --vault demo:
  exit code: "0"
  .: object
  .installs: list
  .installs[]: object
  .installs[].enabled: boolean
  .installs[].outcome: string
  .installs[].outcome unchanged: offered
  .installs[].path: string
  .installs[].previousVersion: string
  .vault: string
  .version: string
annals mcp --vault demo:
  exit code: "0"
annals pending --no-such-flag:
  exit code: "2"
  .: object
  .error: string
annals audit show absent.md:
  exit code: "2"
  .: object
  .error: string
annals doctor --vault demo:
  exit code: "0"
  .: object
  .checks: list
  .checks[]: object
  .checks[].message: string
  .checks[].name: string
  .checks[].status: string
  .checks[].topic: string
  .problems: number
  .vault: string
  .version: string
  .warnings: number
