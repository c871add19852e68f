import type { ButtonComponent, Setting } from "obsidian";

export interface CheckedField {
  label: string;
  value: string;
  placeholder?: string;
  /** Attaches suggestions, as `suggestPaths` does. */
  suggest?: (field: HTMLInputElement) => void;
  problemWith: (typed: string) => string | undefined;
  save: (typed: string) => void;
}

/** Saves when the field is left, so that nothing acts on a half-typed value. Gives the row's clean-up. */
export function addCheckedField(row: Setting, form: CheckedField): () => void {
  let typed: string | undefined;
  const save = (): void => {
    if (typed !== undefined) form.save(typed);
    typed = undefined;
  };
  // The app uses a row again, with the error of what was last typed there.
  row.setErrorMessage(null);
  row.addText((field) => {
    field.setPlaceholder(form.placeholder ?? "").setValue(form.value);
    field.onChange((value) => {
      typed = value;
      row.setErrorMessage(form.problemWith(value) ?? null);
    });
    field.inputEl.setAttrs({ "aria-label": form.label, autocapitalize: "off" });
    field.inputEl.addEventListener("change", save);
    form.suggest?.(field.inputEl);
  });
  return save;
}

export function addRowButton(
  row: Setting,
  label: string,
  action: () => unknown,
  style?: (button: ButtonComponent) => unknown,
): void {
  row.addButton((button) => {
    button.setButtonText(label).onClick(action);
    style?.(button);
  });
}
