// The quota's binding rule against a Rego version of it, both as Wasm in the npm host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bindings, growth, quota } from "../support/fleet.js";
import { dataOf, loadModule, reviewOf } from "../support/opa.js";
import { inProject } from "../support/project.js";
import { interleave, median } from "./measure.js";

/** @param {string} opa the program */
async function loadRego(opa) {
  const cwd = mkdtempSync(join(tmpdir(), "plimsoll-bench-"));
  try {
    const source = inProject("adapters/js/bench/binding-rule.rego");
    execFileSync(opa, ["build", "--target=wasm", "--entrypoint=bench/main", source], { cwd });
    execFileSync("tar", ["-xzf", "bundle.tar.gz"], { cwd, stdio: "ignore" });
    return await loadModule(join(cwd, "policy.wasm"));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** @param {string} opa the program */
export async function compareWithRego(opa) {
  const modules = [await loadModule(), await loadRego(opa)];
  const review = reviewOf(growth());
  const calls = modules.map((module) => () => module.evaluate(review)[0].result.response.allowed);

  const compare = (/** @type {(() => unknown)[]} */ pair) => {
    const [ours, rego] = interleave(pair);
    const ratio = median(rego.map((time, round) => time / ours[round]));
    return `${median(ours).toFixed(2)} ms | ${median(rego).toFixed(2)} ms | ${ratio.toFixed(1)}`;
  };

  console.log("| Bindings | Step | Plimsoll | Rego | Times as fast |\n|---|---|---|---|---|");
  for (const count of [10, 100, 1000]) {
    const dataWith = (/** @type {number} */ room) => dataOf([quota(count + room), ...bindings(count)]);
    // Both must put the limit at the same place. The request that is timed just fits.
    for (const room of [0, 1]) {
      for (const module of modules) module.setData(dataWith(room));
      for (const call of calls) assert.equal(call(), room === 1);
    }
    console.log(`| ${count} | evaluate | ${compare(calls)} |`);
    // A host pays for loading the data too.
    const data = dataWith(1);
    console.log(`| ${count} | load all data | ${compare(modules.map((module) => () => module.setData(data)))} |`);
  }
}
