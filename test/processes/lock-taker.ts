// Holds a vault's lock for ever, or adds to a counter under it with a pause that invites a race.
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { vaultLock } from "../../src/node/lock";

const [file, times] = process.argv.slice(2) as [string, string?];
const exclusively = vaultLock(file);

async function count() {
  process.send!("waiting");
  for (let n = 0; n < Number(times); n++) {
    await exclusively(async () => {
      const before = Number(readFileSync(file, "utf8"));
      await setTimeout(1);
      writeFileSync(file, String(before + 1));
    });
  }
  process.disconnect();
}

void (times ? count() : exclusively(() => new Promise(() => process.send!("holding"))));
