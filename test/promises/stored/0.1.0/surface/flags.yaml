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
  --watch: switch
  --interval: value
  --all: switch
  --since: value
  --project: value
  --folder: value
  --cost: switch
  --journals: switch
  --pages: switch
  --no-pages: switch
  --dry-run: switch
  --same-source: switch
annals pages:
  needs: ""
  --json: switch
  --vault: value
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
annals adopt:
  needs: ""
  --json: switch
  --apply: switch
  --vault: value
  --source: value
  --name: value
annals pending:
  needs: ""
  --json: switch
  --vault: value
  --all: switch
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
  --endpoint: value
  --model: value
  --source: value
  --name: value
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
annals export:
  needs: ""
  argument 1: one
  --json: switch
  --vault: value
  --period: value
  --project: value
  --out: value
  --force: switch
annals triage:
  needs: ""
  --json: switch
  --vault: value
annals sweep:
  needs: ""
  --json: switch
  --vault: value
  --dry-run: switch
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
annals mcp:
  needs: ""
  --json: switch
  --vault: value
  --source: value
  --name: value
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
  roboco: url
  beads: path
  backlog: path
  taskmaster: path
  github: url
  paperclip: url
  json: path
  sample: none
variables for tokens:
  roboco: ROBOCO_AGENT_TOKEN
  github: GITHUB_TOKEN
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
