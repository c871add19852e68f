const fence = /^[ \t]*(```|~~~).*\n([^]*?)\n[ \t]*\1[`~]*[ \t]*$/m;
const styled = /`([^`\n]+)`|\*\*([^*\n]+)\*\*/g;

/**
 * Outside text with its code and bold type. The app's renderer would also load its images and run
 * other plugins on it.
 */
export function drawText(parent: HTMLElement, text: string): void {
  text.split(fence).forEach((piece, at) => {
    if (at % 3 === 2) parent.createDiv({ cls: "annals-quoted", text: piece });
    else if (at % 3 === 0) drawProse(parent, piece.trim());
  });
}

function drawProse(parent: HTMLElement, text: string): void {
  let done = 0;
  for (const { 0: whole, 1: code, 2: bold, index } of text.matchAll(styled)) {
    parent.appendText(text.slice(done, index));
    // Dataview evaluates any `code` element that starts with "=".
    if (code) parent.createSpan({ cls: "annals-code-span", text: code });
    else parent.createEl("strong", { text: bold });
    done = index + whole.length;
  }
  parent.appendText(text.slice(done));
}
