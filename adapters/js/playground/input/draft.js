// All that a user has entered.

/**
 * @typedef {"manifests" | "cluster" | "settings"} Box
 * @typedef {Record<Box | "namespace", string> & { story: string }} Draft `story` is the example that it began as.
 */

/** @type {Record<Box, string>} */
export const BOX_NAMES = { manifests: "Manifests", cluster: "Cluster objects", settings: "Settings" };

export const BOXES = /** @type {Box[]} */ (Object.keys(BOX_NAMES));

/**
 * A draft of those fields of `value` that are text.
 * @param {any} value
 * @returns {Draft}
 */
export function draftOf(value) {
  /** @param {string} field */
  const text = (field) => (typeof value?.[field] === "string" ? value[field] : "");
  const [manifests, cluster, settings, namespace, story] = [...BOXES, "namespace", "story"].map(text);
  return { manifests, cluster, settings, namespace, story };
}
