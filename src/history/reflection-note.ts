/** Marks a note as a private reflection, which stays out of exports and traces. */
export const reflectionProperty = "annals_reflection";
export const trailTitle = "Evidence trail";
export const bannerTitle = "> [!info] Private reflection";

export function withoutBanner(body: string): string {
  return body.replace(/^\s*> \[!info\] Private reflection.*(?:\r?\n>.*)*/, "");
}
