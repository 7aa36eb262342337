// A namespace as a running installation leaves it: with templates, grants and the quota's tally.

import assert from "node:assert/strict";
import { admit } from "plimsoll";
import { bindings, template } from "../support/fleet.js";

/** @import { Json } from "../support/project.js" */

/**
 * What is stored after a sweep of `object`.
 * @param {Json} object
 * @param {Json[]} others the objects that its verdict depends on
 * @returns {Json}
 */
function swept(object, others) {
  const sent = structuredClone(object);
  sent.metadata.annotations = { ...sent.metadata.annotations, "plimsoll/sweep.federated-quota": "true" };
  const request = { operation: "UPDATE", object: sent, oldObject: object };
  const { diff, message } = admit({ request, cluster: [object, ...others], policy: "federated-quota", diff: true });
  assert.ok(diff, message ?? "a sweep was not answered");
  return diff.after;
}

/**
 * @param {Json} quota
 * @param {number} count of workloads
 */
export function sweptNamespace(quota, count) {
  const templates = Array.from({ length: count }, (_, index) => template(index));
  const granted = bindings(count).map((binding, index) => swept(binding, [quota, templates[index]]));
  const tallied = swept(quota, [...granted, ...templates]);
  const counted = granted.map((binding, index) => swept(binding, [tallied, templates[index]]));
  return { quota: tallied, bindings: counted, templates };
}
