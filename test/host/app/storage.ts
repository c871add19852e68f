import { Events } from "./events";

/** Per vault and per device. */
export class LocalStorage {
  constructor(private vaultName: string) {}

  load(key: string) {
    return JSON.parse(localStorage.getItem(`${this.vaultName}-${key}`) ?? "null");
  }
  save(key: string, value: unknown) {
    if (value === null) localStorage.removeItem(`${this.vaultName}-${key}`);
    else localStorage.setItem(`${this.vaultName}-${key}`, JSON.stringify(value));
  }
}

export class SecretStorage extends Events {
  constructor(private storage: LocalStorage) {
    super();
  }

  setSecret(id: string, secret: string) {
    if (!/^[a-z0-9-]{1,64}$/.test(id)) throw new Error("Secret ID is invalid.");
    this.storage.save("secrets", { ...this.storage.load("secrets"), [id]: secret });
  }
  getSecret(id: string): string | null {
    return this.storage.load("secrets")?.[id] ?? null;
  }
  listSecrets() {
    return Object.keys(this.storage.load("secrets") ?? {});
  }
}
