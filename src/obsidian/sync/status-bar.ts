import { setIcon, setTooltip } from "obsidian";
import type { Headline } from "./status";

/** Gives the function that shows a headline in the item. */
export function statusBarItem(el: HTMLElement, activate: () => void): (headline: Headline) => void {
  el.addClass("annals-status", "mod-clickable");
  el.setAttrs({ role: "button", tabindex: 0 });
  el.addEventListener("click", activate);
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    activate();
  });
  setIcon(el.createSpan("annals-status-icon"), "alert-triangle");
  const label = el.createSpan();
  return ({ text, detail, isProblem = false }) => {
    label.setText(`Annals: ${text}`);
    el.toggleClass("annals-has-problem", isProblem);
    setTooltip(el, detail, { placement: "top" });
  };
}
