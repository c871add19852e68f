import { SourceError, type SourceKind } from "../source";
import { RobocoClient } from "./client";
import { RobocoSource } from "./source";

const example = "http://127.0.0.1:8000";

export const robocoKind: SourceKind = {
  id: "roboco",
  label: "RoboCo",
  address: { type: "url", example, help: "The address of RoboCo's API, usually on port 8000." },
  tokenVariable: "ROBOCO_AGENT_TOKEN",
  open({ where, token }, ports) {
    const client = new RobocoClient(baseOf(where), checked(token?.trim()), ports);
    return new RobocoSource(client, ports.cache);
  },
};

/** Takes an address as people type it: with or without its scheme, `/api` or a last slash. */
function baseOf(where: string): string {
  const typed = where.trim();
  const url = urlOf(typed.includes("://") ? typed : `http://${typed}`);
  // The address is not repeated, as a mistyped one may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || /^(?:[./~]|https?:?\/?\w*$)/.test(typed)) {
    throw new SourceError(`That is not a web address. Give RoboCo's, such as ${example}.`);
  }
  if (url.username || url.password || url.search) {
    throw new SourceError(
      `RoboCo's address takes no user name, password or "?". Give it as ${example}, and the token apart from it.`,
    );
  }
  return url.origin + url.pathname.replace(/(?:\/api)?\/*$/, "");
}

function urlOf(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

function checked(token: string | undefined): string | undefined {
  if (!token) return undefined;
  if (/^[!-~]+$/.test(token)) return token;
  throw new SourceError("The token holds a space or a character that no token has. Copy it again.");
}
