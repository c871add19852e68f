import { robocoKind } from "../roboco/kind";
import type { SourceKind } from "../source";
import { SampleApi } from "./api";

export const sampleKind: SourceKind = {
  id: "sample",
  label: "Sample data",
  address: { type: "none", example: "", help: "An invented history that needs no tracker." },
  hasExtras: true,
  open({ cost, journals }, { files, clock }) {
    const { http } = new SampleApi();
    const source = robocoKind.open(
      { where: "http://sample.invalid", cost, journals },
      { http, files, clock },
    );
    // A restart would undo a waiver in this tracker, so the vault has to keep it.
    delete source.auditor?.waive;
    return source;
  },
};
