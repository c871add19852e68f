// What the cases and the recorder give the command to work on.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { issue, loginCode, reviewText } from "../support/reviewed-repository";

export const inputs = {
  "src/login.ts": loginCode,
  "Plans/login.md": "Drop the legacy column that `src/login.ts` reads.\n",
  "asked.md": `## Sessions

### Q1. Why does a login need the legacy id?

- **Where:** \`src/login.ts:2\`
- **Answer:**

### Q2. Is a missing id meant to throw?

- **Answer:**
`,
};

export const modelSays = {
  draft: "The lamps were rewired, so the quay is lit at night.",
  review: reviewText("FAIL", [
    issue("A1", { title: "The reader still needs the column" }),
    issue("A2", { title: "Nothing is rolled back", Evidence: "`src/login.ts:40`" }),
  ]),
  audit: JSON.stringify({
    questions: [
      {
        theme: "Sessions",
        title: "A missing id throws",
        citations: [{ path: "login.ts", line: 3 }],
        why: "New riders cannot log in.",
        question: "Is that meant?",
      },
    ],
  }),
};

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
