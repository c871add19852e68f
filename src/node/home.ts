import { homedir } from "node:os";

/** No shell expands the `~` in a setting, or in `beads:~/project`. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}
