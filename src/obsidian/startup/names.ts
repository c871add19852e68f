// What the app must know of the plugin before its features are loaded. Saved layouts, notes and
// addresses hold these names.

export interface ViewName {
  type: string;
  title: string;
  icon: string;
}

export const deskView: ViewName = {
  type: "task-annals-desk",
  title: "Auditor's desk",
  icon: "lamp-desk",
};
export const historyView: ViewName = {
  type: "task-annals-history",
  title: "History",
  icon: "history",
};
export const traceView: ViewName = { type: "task-annals-trace", title: "Trace", icon: "route" };

export const queryLanguage = "annals";
export const addressAction = "task-annals";
