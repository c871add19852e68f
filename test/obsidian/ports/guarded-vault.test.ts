import { describe } from "vitest";
import { pluginPortsOn } from "../../processes/app-on-disk";
import { diskVaultContract } from "../../support/disk-vault-contract";

describe("the app's vault on a computer", () =>
  diskVaultContract(async (root) => {
    const { vault, look } = pluginPortsOn(root);
    await look();
    return vault;
  }));
