import type { App } from "obsidian";
import { shownAddress, withoutEchoes } from "../../sources/http/secrets";
import { SourceError, type SourcePorts } from "../../sources/source";
import { addressKeyOf, connect, type Connection } from "../../sync/connection";
import type { SourceSettings } from "../../sync/settings";
import type { Database } from "../ports/database";
import type { Device } from "../ports/device";
import type { SettingsStore } from "../settings/store";

type Address = Pick<SourceSettings, "kind" | "where">;

interface Surroundings {
  app: Pick<App, "secretStorage">;
  ports: SourcePorts;
  settings: SettingsStore;
  device: Device;
  database: Database;
}

/**
 * Opens sources with their tokens. Settings travel with a shared vault, so they never decide which
 * secret goes where: only a choice made on this device, for that very address, does.
 */
export class Connections {
  /** Wraps each connection as it is opened, to see what its syncs read. */
  watch = (connection: Connection): Connection => connection;
  private readonly open = new Map<string, { key: string; connection: Connection }>();

  constructor(private readonly around: Surroundings) {}

  /** The same object for as long as nothing changes, which makes polls cheap. Throws a `SourceError`. */
  to(source: SourceSettings): Connection {
    const { database, settings } = this.around;
    const given = this.withToken(source, this.secretFor(source));
    const key = JSON.stringify([given, settings.current.folder]);
    const known = this.open.get(source.name);
    if (known?.key === key) return known.connection;
    const cache = database.shelf(`source:${addressKeyOf(source)}`);
    const connection = this.watch(connect(given, { ...this.portsFor(given), cache }));
    this.open.set(source.name, { key, connection });
    return connection;
  }

  /** Tries a source that is not saved yet, with the secret that the user has picked for it. */
  async check(source: SourceSettings, secretId: string | undefined): Promise<string> {
    const given = this.withToken(source, secretId);
    return connect(given, this.portsFor(given)).source.check();
  }

  /** The id of the secret that was chosen for an address on this device. */
  secretFor(address: Address): string | undefined {
    return this.around.device.get(secretKey(address));
  }

  chooseSecret(address: Address, secretId: string | undefined): void {
    this.around.device.set(secretKey(address), secretId);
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

function secretKey({ kind, where }: Address): string {
  return `secret:${kind}:${where.trim().replace(/\/+$/, "")}`;
}
