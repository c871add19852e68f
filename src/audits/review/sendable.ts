import { isReflection } from "../../markdown/private-links";
import type { Codebase } from "./codebase";

const secretName =
  /(?:^|\/)(?:\.env[^/]*|[^/]*\.env|\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|\.?(?:secrets?|credentials?)(?:\.\w+)?\.(?:json|ya?ml|toml|ini|txt|properties|xml)|credentials|kubeconfig|[^/]*\.(?:pem|key|p12|pfx|jks|keystore|kdbx|tfvars|tfstate))$|(?:^|\/)\.(?:ssh|aws|gnupg|kube|docker)\//i;

const secretText = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  /\b(?:AKIA[A-Z\d]{16}|gh[pousr]_\w{30}|github_pat_\w{30}|glpat-[\w-]{20}|xox[abprs]-[\w-]{10}|sk[-_][\w-]{24}|AIza[\w-]{35})/,
  /:\/\/[^\s:/@]{1,64}:[^\s:/@${<]{6,128}@/,
  /(?:password|passwd|secret|api[_-]?key|token)\w{0,12}["']?\s?[:=]\s?(?:["'](?=[^\s"']{0,64}\d)[^\s"'${<]{10,200}["']|(?=[\w+/-]{0,64}\d)[\w+/=-]{16,200}$)/im,
];

/** A file's text, or why it must not leave the machine. */
export async function readSendable(
  codebase: Codebase,
  path: string,
): Promise<{ text: string } | { reason: string }> {
  const secret = { reason: "may hold a secret" };
  if (secretName.test(path)) return secret;
  try {
    const text = await codebase.read(path);
    if (text === undefined) return { reason: "not UTF-8 text" };
    if (isReflection(text)) return { reason: "a private reflection" };
    return secretText.some((pattern) => pattern.test(text)) ? secret : { text };
  } catch {
    return { reason: "unreadable" };
  }
}
