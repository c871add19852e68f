import * as z from "zod/mini";
import { count, listOf } from "../../wording/phrases";
import { webAddress } from "../http/address";
import { hasStatus } from "../http/failures";
import { JsonApi, type Asking } from "../http/json-api";
import type { Reading, SourceKind } from "../source";
import { steadySource } from "../steady-source";
import { Company, type Get } from "./company";
import { agentSchema, namedSchema, type Named } from "./wire";

const example = "http://127.0.0.1:3100";
const tokenVariable = "PAPERCLIP_API_KEY";
const advice = {
  token: `Give an API key: in the source's settings, or as ${tokenVariable} for the command.`,
  forbidden: `Give an API key with access to the company: in the source's settings, or as ${tokenVariable} for the command.`,
  address:
    "Check that the address is Paperclip's own, usually on port 3100, with no page after it.",
};

export const paperclipKind: SourceKind = {
  id: "paperclip",
  label: "Paperclip",
  address: { type: "url", example, help: "The address of Paperclip, usually on port 3100." },
  tokenVariable,
  open({ where, token }, ports) {
    const { origin, pathname } = webAddress(where, example);
    const chosen = /\/api\/companies\/([\w-]+)/.exec(pathname)?.[1];
    const base = origin + pathname.replace(/\/api(?:\/.*)?$|\/+$/, "");
    const api = new JsonApi({ name: "Paperclip", origin, token, advice }, ports);
    const getWith =
      (asking: Asking): Get =>
      async (path, schema) =>
        (await api.get(`${base}/api${path}`, schema, asking)).value;
    const known = new Map<string, Company>();
    return steadySource({
      subject: `Paperclip at ${base}`,
      async check() {
        const names = (await companies(getWith({ isHurried: true }), chosen)).map(
          ({ name }) => name,
        );
        const found = `Found ${count(names.length, "company", "companies")}`;
        return names.length > 0 ? `${found}: ${listOf(names, 5)}.` : `${found}.`;
      },
      async read(request) {
        const get = getWith(request);
        const readings: Reading[] = [];
        for (const named of await companies(get, chosen)) {
          const company = known.get(named.id) ?? new Company(named.id);
          known.set(named.id, company);
          readings.push(await company.read(named, get, request));
        }
        return {
          tasks: readings.flatMap(({ tasks }) => tasks),
          unreadable: readings.flatMap(({ unreadable }) => unreadable),
          warnings: [],
        };
      },
    });
  },
};

async function companies(get: Get, chosen: string | undefined): Promise<Named[]> {
  if (chosen) return [await get(`/companies/${chosen}`, namedSchema)];
  try {
    return await get("/companies", z.array(namedSchema));
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    // An agent's key may not list the companies, but it belongs to one.
    return companies(get, (await get("/agents/me", agentSchema)).companyId);
  }
}
