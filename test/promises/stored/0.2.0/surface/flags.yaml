annals:
  needs: ""
  --version: switch
  -V: switch
annals demo:
  needs: ""
  --json: switch
  --vault: default demo-vault | value
  --live: switch
annals install:
  needs: ""
  --json: switch
  --vault: value
  --config-folder: value
  --force: switch
annals doctor:
  needs: ""
  --json: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --endpoint: value
  --model: value
  --repo: value
  --offline: switch
annals sync:
  needs: ""
  --json: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --watch: switch
  --interval: value
  --no-sweeps: switch
  --drafts: switch
  --all: switch
  --since: value
  --project: value
  --lone: optional value
  --folder: value
  --cost: switch
  --journals: switch
  --run-bd: switch
  --no-run-bd: switch
  --pages: switch
  --no-pages: switch
  --no-git: switch
  --recover: switch
  --dry-run: switch
  --same-source: switch
  --separate: switch
  --repo: value
  --endpoint: value
  --model: value
annals pages:
  needs: ""
  --json: switch
  --vault: value
  --folder: value
annals reshape:
  needs: ""
  --json: switch
  --vault: value
  --dry-run: switch
  --move-all: switch
  --folder: value
annals repair:
  needs: ""
  argument 1: one
  --json: switch
  --vault: value
annals forget:
  needs: argument 1
  argument 1: one
  --json: switch
  --vault: value
  --undo: switch
annals tie:
  needs: argument 1 | argument 2
  argument 1: one
  argument 2: one
  --json: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --repo: value
  --remove: switch
annals rename-source:
  needs: argument 1 | argument 2
  argument 1: one
  argument 2: one
  --json: switch
  --vault: value
annals adopt:
  needs: ""
  --json: switch
  --apply: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
annals pending:
  needs: ""
  --json: switch
  --vault: value
  --all: switch
  --order: a choice | value
  --order rank: offered
  --order oldest: offered
  --project: value
  --type: value
  --priority: value
  --period: value
  --release: value
  --dismiss: switch
annals narrate:
  needs: ""
  argument 1: one
  --json: switch
  --vault: value
  --text: not with accept | not with draft | not with file | not with notNeeded | not with stillAccurate | value
  --file: not with accept | not with draft | not with notNeeded | not with stillAccurate | not with text | value
  --draft: not with accept | not with file | not with notNeeded | not with stillAccurate | not with text | switch
  --accept: not with draft | not with file | not with notNeeded | not with stillAccurate | not with text | switch
  --still-accurate: not with accept | not with draft | not with file | not with notNeeded | not with text | switch
  --not-needed: not with accept | not with draft | not with file | not with stillAccurate | not with text | switch
  --by: value
  --all: switch
  --again: switch
  --context: value
  --repo: value
  --endpoint: value
  --model: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
annals mark:
  needs: argument 1
  argument 1: many
  --json: switch
  --vault: value
  --outcome: a choice | value
  --outcome shipped: offered
  --outcome dropped: offered
  --outcome duplicate: offered
  --note: value
  --by: value
  --group: switch
  --clear: not with note | not with outcome | switch
annals report:
  needs: ""
  --json: switch
  --vault: value
  --period: value
  --range: value
  --milestone: value
  --project: value
  --out: value
  --force: switch
  --summary: not with accept | not with draft | not with stillAccurate | value
  --draft: not with accept | not with stillAccurate | not with summary | switch
  --accept: not with draft | not with stillAccurate | not with summary | switch
  --still-accurate: not with accept | not with draft | not with summary | switch
  --by: value
  --repo: value
  --endpoint: value
  --model: value
annals search:
  needs: argument 1
  argument 1: many
  --json: switch
  --vault: value
  --limit: value
  --kind: a choice | value
  --kind task: offered
  --kind audit: offered
  --kind review: offered
  --kind reflection: offered
  --ask: switch
  --with-reflections: switch
  --endpoint: value
  --model: value
annals evidence:
  needs: argument 1
  argument 1: one
  --json: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --notes-only: not with name | not with source | switch
  --repo: value
  --diff: value
annals trace:
  needs: argument 1
  argument 1: one
  --json: switch
  --vault: value
annals why:
  needs: argument 1
  argument 1: one
  --json: switch
  --vault: value
  --repo: value
annals export:
  needs: ""
  argument 1: one
  --json: switch
  --vault: value
  --period: value
  --project: value
  --out: value
  --force: switch
annals alerts:
  needs: ""
  --json: switch
  --vault: value
  --dismiss: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --notes-only: not with name | not with source | switch
annals triage:
  needs: ""
  --json: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --notes-only: not with name | not with source | switch
annals sweep:
  needs: ""
  --json: switch
  --vault: value
  --dry-run: switch
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --notes-only: not with name | not with source | switch
annals waive:
  needs: --note | argument 1
  argument 1: one
  --json: switch
  --note: value
  --by: value
  --local: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
annals reflect:
  needs: ""
  argument 1: one
  --json: switch
  --vault: value
  --text: not with file | value
  --file: value
  --title: value
  --by: value
  --send: switch
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
annals mcp:
  needs: ""
  --json: switch
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --repo: value
  --by: value
  --with-reflections: switch
annals audit:
  needs: ""
annals audit show:
  needs: argument 1
  argument 1: one
  --json: switch
annals audit check:
  needs: argument 1
  argument 1: one
  --json: switch
  --fix: switch
  --add-properties: switch
  --strict: switch
annals audit answer:
  needs: argument 1
  argument 1: one
  argument 2: one
  --json: switch
  --verdict: value
  --text: value
  --replace: switch
  --repo: value
  --endpoint: value
  --model: value
annals audit import:
  needs: --out | argument 1
  argument 1: one
  --json: switch
  --out: value
  --adopt-answers: switch
annals audit plan:
  needs: argument 1
  argument 1: one
  --json: switch
  --out: value
  --partial: switch
annals audit tasks:
  needs: --format | --out | argument 1
  argument 1: one
  --json: switch
  --format: a choice | value
  --format beads: offered
  --format backlog: offered
  --format csv: offered
  --format markdown: offered
  --out: value
  --prefix: value
  --first: value
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --notes-only: not with name | not with source | switch
annals audit status:
  needs: argument 1
  argument 1: one
  --json: switch
  --plan: value
  --vault: value
  --source: value
  --name: value
  --map-status: value
  --group-type: value
  --column: value
  --date-order: a choice | value
  --date-order day-first: offered
  --date-order month-first: offered
  --export-zone: value
  --notes-only: not with name | not with source | switch
annals audit review:
  needs: --out | argument 1
  argument 1: one
  --json: switch
  --out: value
  --budget: default 200000 | value
  --request-size: default 12000 | value
  --dry-run: switch
  --yes: switch
  --endpoint: value
  --model: value
annals review:
  needs: ""
annals review show:
  needs: argument 1
  argument 1: one
  --json: switch
annals review check:
  needs: argument 1
  argument 1: one
  --json: switch
  --repo: value
  --commit: value
  --plan: value
  --strict: switch
annals review run:
  needs: argument 1
  argument 1: one
  --json: switch
  --endpoint: value
  --model: value
  --repo: value
  --request: not with requestFile | value
  --request-file: value
  --patterns: value
  --allow-same-model: switch
  --another-round: switch
annals review false-positive:
  needs: --reason | argument 1 | argument 2
  argument 1: one
  argument 2: one
  --json: switch
  --reason: value
annals review label:
  needs: --as | argument 1 | argument 2
  argument 1: one
  argument 2: one
  --json: switch
  --as: a choice | value
  --as critical: offered
  --as high: offered
  --as medium: offered
  --as low: offered
  --as no finding: offered
annals review import:
  needs: argument 1
  argument 1: one
  --json: switch
  --out: value
annals review export:
  needs: ""
  argument 1: one
  --json: switch
  --vault: value
  --filter: value
  --format: a choice | value
  --format sarif: offered
  --format csv: offered
  --out: value
a query for findings:
  assignee: offered
  category: offered
  file: offered
  label: offered
  note: offered
  origin: offered
  project: offered
  round: offered
  severity: offered
  since: offered
  sort by newest: offered
  sort by note: offered
  sort by oldest: offered
  sort by severity: offered
  source: offered
  status: offered
  task: offered
  team: offered
  text: offered
  until: offered
a query for tasks:
  assignee: offered
  findings: offered
  finished: offered
  kind: offered
  label: offered
  narrative: offered
  note: offered
  priority: offered
  project: offered
  since: offered
  sort by newest: offered
  sort by oldest: offered
  sort by title: offered
  source: offered
  status: offered
  task: offered
  team: offered
  text: offered
  type: offered
  until: offered
kinds of source:
  checkboxes: path
  tasknotes: path
  roboco: url
  beads: path
  backlog: path
  taskmaster: path
  github: url
  jira: url
  todoist: url
  paperclip: url
  csv: path
  json: path
  sample: none
variables for tokens:
  roboco: ROBOCO_AGENT_TOKEN
  github: GITHUB_TOKEN
  jira: JIRA_API_TOKEN
  todoist: TODOIST_API_TOKEN
  paperclip: PAPERCLIP_API_KEY
  json: ANNALS_JSON_TOKEN
other variables:
  ANNALS_CONFIG_FOLDER: offered
  ANNALS_LLM_ENDPOINT: offered
  ANNALS_LLM_KEY: offered
  ANNALS_LLM_MODEL: offered
  ANNALS_LLM_TIMEOUT: offered
  LOCALAPPDATA: offered
  XDG_STATE_HOME: offered
