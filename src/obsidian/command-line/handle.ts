import type { CliData, CliFlags } from "obsidian";
import { inertJson, withoutControls } from "../../markdown/escape";
import { messageOf } from "../../wording/phrases";
import { didYouMean } from "../../wording/spelling";
import type { Context } from "../context";
import { answers } from "./answers";

/** The app's own, should it hand them on. */
const appFlags = ["vault", "--copy"];

/** The app documents only a text as the answer, so a failure is one too. */
export async function handle(
  context: Context,
  verb: keyof typeof answers,
  flags: CliFlags,
  data: CliData,
): Promise<string> {
  const { lines, json } = await context.ready
    .then(() => answers[verb](context, checked(data, flags)))
    .catch((error: unknown) => ({
      lines: [`Error: ${messageOf(error)}`],
      json: { error: messageOf(error) },
    }));
  return data.format === "json"
    ? inertJson(JSON.stringify(json))
    : withoutControls(lines.filter(Boolean).join("\n"));
}

/** The app gives "true" for a flag with no value, and passes on a mistyped one. */
function checked(data: CliData, flags: CliFlags): CliData {
  const names = Object.keys(flags);
  for (const [name, given] of Object.entries(data)) {
    if (appFlags.includes(name)) continue;
    if (!names.includes(name)) {
      const advice = didYouMean(name.replace(/^-+/, ""), names) || ` Use: ${names.join(", ")}.`;
      throw new Error(`"${name}" is not known here.${advice}`);
    }
    const wanted = flags[name]?.value;
    if (!wanted && given !== "true") throw new Error(`"${name}" takes no value. Write it alone.`);
    if (!wanted) continue;
    const fits = wanted.includes("|")
      ? wanted.split("|").includes(given)
      : given !== "true" && given.trim() !== "";
    if (!fits) throw new Error(`Write "${name}" as ${name}=${wanted}.`);
  }
  return data;
}
