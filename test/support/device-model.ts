/** The local storage of a device on which this endpoint was chosen, for `openVault`. */
export const deviceModel = (endpoint: string) => ({
  "task-annals:model:endpoint": endpoint,
  "task-annals:model:name": "stand-in",
});
