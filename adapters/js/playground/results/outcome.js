// What a verdict comes to, and the total of them.

/** @import { Checked } from "plimsoll" */
/** @import { Answer } from "../engine/answer.js" */

/** From the worst to the least notable. Only `good` is green. */
export const OUTCOMES = {
  failed: { tone: "warn", total: "without a verdict" },
  denied: { tone: "bad", total: "denied" },
  held: { tone: "bad", total: "held back" },
  edited: { tone: "edit", total: "edited" },
  warned: { tone: "warn", total: "with a warning" },
  noted: { tone: "warn", total: "with a note" },
  allowed: { tone: "good", total: "allowed" },
  unseen: { tone: "plain", total: "seen by no policy" },
};

/**
 * Whether more changes than the policies' own labels and annotations, which the command does not count either.
 * @param {Checked["patch"]} patch
 */
export function isEdited(patch) {
  return patch.some((operation) => {
    if (!/^\/metadata\/(labels|annotations)(\/|$)/.test(operation.path)) return true;
    const key = operation.path.split("/")[3];
    if (key) return !key.startsWith("plimsoll~1");
    const map = "value" in operation && operation.value;
    return !map || Object.keys(map).some((name) => !name.startsWith("plimsoll/"));
  });
}

/**
 * @param {Checked} verdict
 * @returns {keyof typeof OUTCOMES}
 */
export function outcomeOf({ allowed, failed, waiting, patch, warnings, notes, seenBy }) {
  if (failed) return "failed";
  if (!allowed) return "denied";
  if (waiting.length > 0) return "held";
  if (isEdited(patch)) return "edited";
  if (warnings.length > 0) return "warned";
  if (seenBy.length === 0) return "unseen";
  return notes.length > 0 ? "noted" : "allowed";
}

/** @param {Checked} verdict */
export const rankOf = (verdict) => Object.keys(OUTCOMES).indexOf(outcomeOf(verdict));

/** @param {Checked} verdict */
export function headline(verdict) {
  return {
    failed: "No verdict",
    denied: `Denied by ${verdict.policy}`,
    held: "Stored, but held back from the members",
    edited: `Edited by ${verdict.editedBy.join(" and ")}`,
    warned: "Allowed, with a warning",
    noted: "Allowed, with a note",
    allowed: "Allowed",
    unseen: "No policy saw it",
  }[outcomeOf(verdict)];
}

/** @param {Answer} answer */
export function total({ faults, verdicts, otherNamespaces }) {
  const counts = Object.entries(OUTCOMES)
    .map(([name, outcome]) => ({ ...outcome, count: verdicts.filter((verdict) => outcomeOf(verdict) === name).length }))
    .filter(({ count }) => count > 0);
  const parts = counts.map(({ count, total }) => `${count} ${total}`);
  if (faults.length > 0) parts.unshift(`${faults.length} unreadable`);
  const tone = counts[0]?.tone ?? "plain";
  const isDoubtful = faults.length > 0 || otherNamespaces.length > 0;
  return { text: parts.join(", ") || "Nothing to check", tone: isDoubtful && tone !== "bad" ? "warn" : tone };
}
