// The time of one call of each policy, through the npm OPA host and through the npm package.

import assert from "node:assert/strict";
import { admit } from "plimsoll";
import { dataOf, entrypointOf, loadModule, reviewOf } from "../support/opa.js";
import { caseFiles, policies, readCases } from "../support/project.js";
import { interleave, median } from "./measure.js";

/** @import { Json } from "../support/project.js" */

const SIZES_KB = [5, 500];

/**
 * The request, grown to `bytes` as real ones grow: by small entries in managedFields.
 * @param {Json} request
 * @param {number} bytes
 */
function padded(request, bytes) {
  const grown = structuredClone(request);
  const objects = [grown.object, grown.oldObject].filter(Boolean);
  /** @param {number} index */
  const entry = (index) => [`k:{"name":"SETTING_${1e5 + index}"}`, { ".": {}, "f:name": {}, "f:value": {} }];
  const missing = (bytes - JSON.stringify(request).length) / objects.length;
  const entries = Array.from({ length: missing / (JSON.stringify(entry(0)).length - 1) }, (_, index) => entry(index));
  for (const { metadata } of objects) metadata.managedFields = [{ fieldsV1: Object.fromEntries(entries) }];
  return grown;
}

export async function timeEachPolicy() {
  const module = await loadModule();
  const cases = caseFiles.flatMap(readCases).filter(({ cluster, request }) => cluster?.length && request.object);
  console.log("| Policy | Outcome | Request | OPA module | npm package | JSON.stringify and parse alone |");
  console.log("|---|---|---|---|---|---|");
  for (const policy of policies) {
    // Its first case with cluster objects: one that edits, if it has any.
    const own = cases.filter((each) => each.policy === policy);
    const {
      request: small,
      cluster = [],
      settings: ownSettings = {},
      expect,
    } = own.find((each) => each.expect.set) ?? own[0];
    const settings = { [policy]: ownSettings };
    module.setData(dataOf(cluster, settings));
    for (const size of SIZES_KB) {
      const request = padded(small, size * 1000);
      const calls = [
        () => module.evaluate(reviewOf(request), entrypointOf(policy))[0].result.response.allowed,
        () => admit({ request, cluster, settings, policy }).allowed,
      ];
      for (const call of calls) assert.equal(call(), expect.allowed);
      const times = interleave([...calls, () => JSON.parse(JSON.stringify(request))]).map(median);
      const outcome = expect.set ? "edit" : expect.allowed ? "pass" : "denial";
      console.log(
        `| ${[policy, outcome, `${size} KB`, ...times.map((time) => `${time.toFixed(2)} ms`)].join(" | ")} |`,
      );
    }
  }
}
