export const trailTitle = "Evidence trail";
export const bannerTitle = "> [!info] Private reflection";

export function withoutBanner(body: string): string {
  return body.replace(/^\s*> \[!info\] Private reflection.*(?:\r?\n>.*)*/, "");
}
