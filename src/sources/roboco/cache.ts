import type { Clock } from "../../pacing/clock";
import { forEachInSlices } from "../../pacing/slices";
import { compact } from "../../values/compact";
import { hashOf } from "../../values/hash";
import type { SourceCache } from "../source";
import type { Mirror } from "./mirror";
import { bodySchema, type Body } from "./wire";

/** An entry from a version that kept other fields must not pass as whole. */
const format = Object.keys(bodySchema.shape).join();

/** Keeps bodies across restarts. Each is sealed, and counts only while a fresh row agrees with it. */
export class BodyCache {
  private readonly salt: string;

  constructor(
    private readonly cache: SourceCache,
    address: string,
    private readonly clock: Clock,
  ) {
    this.salt = hashOf(`${format} ${address}`);
  }

  async loadInto(mirror: Mirror): Promise<void> {
    await forEachInSlices(await this.cache.load(), this.clock, ([id, entry]) => {
      const body = this.unsealed(entry);
      if (body?.id === id) mirror.bodies.set(id, compact(body));
      else mirror.unsaved.add(id);
    });
  }

  async saveFrom({ unsaved, bodies }: Mirror): Promise<void> {
    if (unsaved.size === 0) return;
    const changes = new Map<string, unknown>();
    await forEachInSlices(unsaved, this.clock, (id) =>
      changes.set(id, bodies.has(id) ? this.sealed(JSON.stringify(bodies.get(id))) : undefined),
    );
    unsaved.clear();
    await this.cache.save(changes);
  }

  private sealed(json: string): string {
    return `${hashOf(this.salt + json)} ${json}`;
  }

  private unsealed(entry: unknown): Body | undefined {
    if (typeof entry !== "string") return undefined;
    const json = entry.slice(entry.indexOf(" ") + 1);
    return entry === this.sealed(json) ? bodySchema.safeParse(JSON.parse(json)).data : undefined;
  }
}
