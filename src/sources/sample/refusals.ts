/** A reply other than 200. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: unknown,
  ) {
    super(`HTTP ${status}`);
  }
}

const codes = {
  400: "INVALID_INPUT",
  401: "NOT_AUTHORIZED",
  403: "ACCESS_DENIED",
  404: "NOT_FOUND",
  409: "INVALID_INPUT",
};

export function refused(status: keyof typeof codes, message: string): Refusal {
  return new Refusal(status, { error: { code: codes[status], message, details: {} } });
}

export function invalid(
  type: string,
  loc: ["query" | "path" | "header", string],
  input: string,
): Refusal {
  const msg = `The value of ${loc[1]} is not allowed`;
  return new Refusal(422, { detail: [{ type, loc, msg, input }], body: null });
}
