import type { App } from "obsidian";
import { shownAddress, withoutEchoes } from "../../sources/http/secrets";
import { SourceError, type RunProgram, type SourcePorts } from "../../sources/source";
import { addressKeyOf, connect, type Connection } from "../../sync/connection";
import type { SourceSettings } from "../../sync/settings";
import type { Database } from "../ports/database";
import type { Device } from "../ports/device";
import { DeviceRepository } from "../repository/device-repository";
import type { SettingsStore } from "../settings/store";

type Address = Pick<SourceSettings, "kind" | "where">;

/** What the user has allowed for one address, on this device. */
export interface Grants {
  /** The secret that is sent there. */
  secretId?: string;
  /** Whether the tracker's own program is run there. */
  runs?: boolean;
}

interface Surroundings {
  app: Pick<App, "secretStorage">;
  ports: SourcePorts;
  /** Absent on a phone or tablet. */
  run: RunProgram | undefined;
  settings: SettingsStore;
  device: Device;
  database: Database;
  repository: DeviceRepository;
}

/**
 * Opens sources with their tokens. Settings travel with a shared vault, so they never decide which
 * secret goes where, or that a program runs: only a choice made on this device, for that very
 * address, does.
 */
export class Connections {
  private readonly open = new Map<string, { key: string; connection: Connection }>();

  constructor(private readonly around: Surroundings) {}

  /** The same object for as long as nothing changes, which makes polls cheap. Throws a `SourceError`. */
  to(source: SourceSettings): Connection {
    const { database, settings, run, repository } = this.around;
    const { secretId, runs } = this.grantsFor(source);
    const given = this.withToken(source, secretId);
    const key = JSON.stringify([given, runs, repository.path]);
    const known = this.open.get(source.name);
    if (known?.key === key) return known.connection;
    const cache = database.table("sources", `${addressKeyOf(source)}/`);
    const connection = connect(given, { ...this.portsFor(given), cache }, runs ? run : undefined, {
      open: (folder) => repository.historyOf(folder, settings.current.folder),
      cache: database.table("sources", `git:${addressKeyOf(source)}/`),
    });
    this.open.set(source.name, { key, connection });
    return connection;
  }

  /** Tries a source that is not saved yet, with what the user has picked for it. */
  async check(source: SourceSettings, { secretId, runs }: Grants): Promise<string> {
    const given = this.withToken(source, secretId);
    return connect(given, this.portsFor(given), runs ? this.around.run : undefined).source.check();
  }

  get canRun(): boolean {
    return this.around.run !== undefined;
  }

  grantsFor(address: Address): Grants {
    const { device } = this.around;
    const secretId = device.get(keyOf("secret", address));
    return { secretId, runs: device.get(keyOf("runs", address)) !== undefined };
  }

  grant(address: Address, { secretId, runs }: Grants): void {
    this.around.device.set(keyOf("secret", address), secretId);
    this.around.device.set(keyOf("runs", address), runs ? "yes" : undefined);
  }

  private portsFor({ token, where }: { token?: string; where: string }): SourcePorts {
    const { ports } = this.around;
    return { ...ports, http: withoutEchoes(ports.http, token, where) };
  }

  private withToken(source: SourceSettings, secretId?: string): Parameters<typeof connect>[0] {
    const { app, settings } = this.around;
    const token = secretId && app.secretStorage.getSecret(secretId)?.trim();
    if (!token && (secretId ?? source.secretId)) {
      throw new SourceError(
        `This device has no token for ${shownAddress(source.where)}. If you trust that address, edit the source and choose its token.`,
      );
    }
    return { ...source, folder: settings.current.folder, token };
  }
}

function keyOf(grant: string, { kind, where }: Address): string {
  return `${grant}:${kind}:${where.trim().replace(/\/+$/, "")}`;
}
