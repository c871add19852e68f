/** Twenty questions to a theme, of which every other has a verdict. */
export function auditOf(size: number) {
  const questions = Array.from(
    { length: size },
    (_, at) => `${at % 20 ? "" : `## Theme ${at / 20}\n\n`}### Q${at + 1}. Job ${at} can run twice
- **Where:** \`src/jobs/job-${at}.ts:41\`
- **Why this matters:** ${"A second run repeats the work of the first. ".repeat(5)}
- **Question:** Should a run hold a lock until it ends?
- **Answer:**${at % 2 ? " bug — Hold one." : ""}
`,
  );
  return `---\nquestion_count: ${size}\nanswered_count: ${size / 2}\n---\n${questions.join("\n")}`;
}
