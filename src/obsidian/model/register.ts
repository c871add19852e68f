import { SecretComponent, type Setting, type SettingDefinition } from "obsidian";
import { completionsUrl } from "../../llm/client";
import { count, messageOf } from "../../wording/phrases";
import type { Context } from "../context";
import { addCheckedField, addRowButton } from "../settings/rows";
import { StatusLine, type Tone } from "../status-line";
import { ModelChoice, requiredModel } from "./choice";

const timeouts = Object.fromEntries(
  [1, 2, 5, 10, 30].map((minutes) => [minutes * 60_000, count(minutes, "minute")]),
);

export function registerModel(context: Context): void {
  const choice = new ModelChoice(context.device);
  let keyField: SecretComponent | undefined;
  const showKey = (): unknown => keyField?.setValue(choice.secretId ?? "");
  const items: SettingDefinition[] = [
    {
      name: "Endpoint",
      desc: "An OpenAI-compatible API, local or hosted, for drafts, reviews and research. Nothing is sent until you set one. It holds for this device only.",
      render: (row) => renderEndpoint(row, choice, showKey),
    },
    {
      name: "Model name",
      desc: "As the endpoint knows it.",
      control: { type: "text", key: "modelName" },
    },
    {
      name: "Key",
      desc: "If the endpoint needs one. It stays in secret storage, and is only for this endpoint's host.",
      render: (row) => {
        row.addComponent((el) => {
          keyField = new SecretComponent(context.app, el).setValue(choice.secretId ?? "");
          return keyField.onChange((id) => (choice.secretId = id ?? undefined));
        });
      },
    },
    {
      name: "Timeout",
      desc: "How long to wait for each reply. A local model may need several minutes.",
      control: { type: "dropdown", key: "modelTimeout", options: timeouts },
    },
    {
      name: "Test the model",
      desc: "Sends one short sentence, and nothing from your vault.",
      render: (row) => renderTest(row, context),
    },
  ];
  context.settingsTab.addSection({
    definitions: () => [{ type: "group", heading: "Model", items }],
    values: {
      modelTimeout: {
        get: () => String(choice.timeoutMs),
        set: (millis) => void (choice.timeoutMs = Number(millis)),
      },
      modelName: { get: () => choice.name, set: (name) => void (choice.name = String(name)) },
    },
  });
}

function renderEndpoint(row: Setting, choice: ModelChoice, onSaved: () => void): () => void {
  return addCheckedField(row, {
    label: "Endpoint",
    value: choice.endpoint,
    placeholder: "http://localhost:11434/v1",
    problemWith,
    save(typed) {
      // What is refused may hold a password. The old address must not stay in use behind it.
      choice.endpoint = problemWith(typed) ? "" : typed;
      onSaved();
    },
  });
}

function problemWith(endpoint: string): string | undefined {
  try {
    if (endpoint.trim()) completionsUrl(endpoint);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function renderTest(row: Setting, context: Context): () => void {
  const result = new StatusLine(row.infoEl);
  let running = new AbortController();
  const test = async (): Promise<void> => {
    running.abort();
    const { signal } = (running = new AbortController());
    const say = (text: string, tone: Tone): void => {
      if (!signal.aborted) result.say(text, tone);
    };
    try {
      const model = requiredModel(context);
      say(`Asking ${model.name}…`, "plain");
      await model.ask([{ role: "user", content: "Reply with the word OK." }], { signal });
      say(`${model.name} answers at ${model.endpoint}.`, "good");
    } catch (error) {
      say(messageOf(error), "problem");
    }
  };
  addRowButton(row, "Test model", test);
  return () => {
    running.abort();
    result.el.remove();
  };
}
