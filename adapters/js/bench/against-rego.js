// The quota's binding rule against a Rego version of it, both as Wasm in the npm host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bindings, growth, quota } from "../support/fleet.js";
import { dataOf, loadModule, reviewOf } from "../support/opa.js";
import { inProject } from "../support/project.js";
import { interleave, median } from "./measure.js";
import { sweptNamespace } from "./swept.js";

/** @import { Json } from "../support/project.js" */

/** @param {string} opa the program */
async function loadRego(opa) {
  using folder = mkdtempDisposableSync(join(tmpdir(), "plimsoll-bench-"));
  const [cwd, source] = [folder.path, inProject("adapters/js/bench/binding-rule.rego")];
  execFileSync(opa, ["build", "--target=wasm", "--entrypoint=bench/main", source], { cwd });
  execFileSync("tar", ["-xzf", "bundle.tar.gz"], { cwd, stdio: "ignore" });
  return await loadModule(join(cwd, "policy.wasm"));
}

/**
 * Namespaces of `count` bindings, each with a request that needs one more cpu.
 * @param {number} count
 * @returns {{ name: string, cluster: Json[], request: Json, fits: boolean }[]}
 */
function situations(count) {
  const swept = sweptNamespace(quota(2 * count), count);
  const [oldObject] = swept.bindings;
  const request = { ...growth(), object: { ...growth().object, metadata: oldObject.metadata }, oldObject };
  /** @param {number} room */
  const withRoom = (room) => [
    { ...swept.quota, spec: quota(count + room).spec },
    ...swept.bindings,
    ...swept.templates,
  ];
  return [
    { name: "never swept", cluster: [quota(2 * count), ...bindings(count)], request: growth(), fits: true },
    // These two also show that both put the limit at the same place.
    { name: "denial", cluster: withRoom(0), request, fits: false },
    { name: "just fits", cluster: withRoom(1), request, fits: true },
    { name: "room to spare", cluster: withRoom(count), request, fits: true },
  ];
}

/** @param {(() => unknown)[]} pair */
function compare(pair) {
  const [ours, rego] = interleave(pair);
  const ratio = median(rego.map((time, round) => time / ours[round]));
  return `${median(ours).toFixed(2)} ms | ${median(rego).toFixed(2)} ms | ${ratio.toFixed(1)}`;
}

/** @param {string} opa the program */
export async function compareWithRego(opa) {
  const modules = [await loadModule(), await loadRego(opa)];
  console.log("| Bindings | Step | Plimsoll | Rego | Times as fast |\n|---|---|---|---|---|");
  for (const count of [10, 100, 1000]) {
    for (const { name, cluster, request, fits } of situations(count)) {
      const [data, review] = [dataOf(cluster), reviewOf(request)];
      const loads = modules.map((module) => () => module.setData(data));
      const calls = modules.map((module) => () => module.evaluate(review)[0].result.response.allowed);
      for (const load of loads) load();
      for (const call of calls) assert.equal(call(), fits);
      console.log(`| ${count} | ${name} | ${compare(calls)} |`);
      // A host pays for loading the data too.
      if (name === "room to spare") console.log(`| ${count} | load all data | ${compare(loads)} |`);
    }
  }
}
