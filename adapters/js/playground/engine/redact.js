// A draft without the values of Secrets, for a link.

import { withoutSecrets } from "plimsoll";
import { parseDocument, stringify } from "yaml";
import { BOXES } from "../input/draft.js";
import { AS_KUBECTL, asJson } from "./documents.js";

/** @import { Draft } from "../input/draft.js" */

/** Text without these words holds no Secret, however broken it is. */
const SUSPECT = /secret|overrid|\b(string)?data\b/i;
const SEPARATOR = /^(---(?=\s|$).*\n?)/m;
const LEFT_OUT = "# A document that may hold a Secret's values could not be read, and was left out of this link.\n";
const EMPTIED = "# The values of Secrets were left out of this link.\n";

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export function redact(draft) {
  const boxes = BOXES.map((box) => [box, draft[box].split(SEPARATOR).map(redactDocument).join("")]);
  return { ...draft, ...Object.fromEntries(boxes) };
}

/**
 * Keeps the user's own text wherever that is safe.
 * @param {string} text a document, or the line that starts one
 */
function redactDocument(text) {
  if (!SUSPECT.test(text)) return text;
  const separator = /^---\s/.test(text) ? "---\n" : "";
  let value;
  try {
    const document = parseDocument(text, AS_KUBECTL);
    if (document.errors.length > 0) return separator + LEFT_OUT;
    value = asJson(document);
  } catch {
    return separator + LEFT_OUT;
  }
  if (value === null) return separator;
  if (typeof value !== "object") return separator + LEFT_OUT;
  const [sent, kept] = [value, withoutSecrets(withoutStrayData(value))];
  // A comment may hold an old Secret, or an old value of this one.
  const comments = (text.match(/(^|\s)#.*/g) ?? []).join();
  if (isSame(sent, kept) && !SUSPECT.test(comments) && !/kind\W+Secret\b/.test(text)) return text;
  return separator + (isSame(sent, kept) ? "" : EMPTIED) + stringify(kept, { ...AS_KUBECTL, lineWidth: 0 });
}

/**
 * Takes an object with `data` for a Secret, unless it says that it is a ConfigMap. Its kind may be mistyped or missing.
 * @param {any} value
 * @returns {any}
 */
function withoutStrayData(value) {
  if (Array.isArray(value)) return value.map(withoutStrayData);
  if (value?.items) return { ...value, items: withoutStrayData(value.items) };
  if (!(value?.data || value?.stringData) || ["Secret", "ConfigMap"].includes(value.kind)) return value;
  const { kind: _, ...emptied } = withoutSecrets({ ...value, kind: "Secret" });
  return { ...value, ...emptied };
}

/**
 * Whether two values are equal, whatever the order of their keys.
 * @type {(one: any, other: any) => boolean}
 */
const isSame = (one, other) =>
  one && other && typeof one === "object" && typeof other === "object"
    ? Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]))
    : one === other;
