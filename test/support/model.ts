import type { TaskNote } from "../../src/vault/catalog";
import { VaultModel } from "../../src/vault/model";

export const shippedAmong = (notes: TaskNote[]) => new VaultModel(notes).shipped;
