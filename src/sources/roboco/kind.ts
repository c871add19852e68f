import { checkedToken, webAddress } from "../http/address";
import { SourceError, type SourceKind } from "../source";
import { RobocoClient } from "./client";
import { RobocoSource } from "./source";

const example = "http://127.0.0.1:8000";

export const robocoKind: SourceKind = {
  id: "roboco",
  label: "RoboCo",
  address: { type: "url", example, help: "The address of RoboCo's API, usually on port 8000." },
  tokenVariable: "ROBOCO_AGENT_TOKEN",
  hasExtras: true,
  open({ where, token, cost, journals }, ports) {
    const client = new RobocoClient(baseOf(where), checkedToken(token), ports);
    return new RobocoSource(client, ports, { cost, journals });
  },
};

/** Takes an address as people type it: with or without its scheme, `/api` or a last slash. */
function baseOf(where: string): string {
  const url = webAddress(where, example);
  if (url.search) {
    throw new SourceError(
      `RoboCo's address takes no "?". Give it as ${example}, and the token apart from it.`,
    );
  }
  return url.origin + url.pathname.replace(/(?:\/api)?\/*$/, "");
}
