// A process's first call on a large cluster, against its second.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { median } from "./measure.js";

const PROCESSES = 5;
const CHILD = join(import.meta.dirname, "two-calls.js");

export function timeFirstCalls() {
  console.log("| Host | First call | Second call | First / second |\n|---|---|---|---|");
  for (const host of ["npm package", "OPA module"]) {
    /** @type {[number, number][]} */
    const runs = Array.from({ length: PROCESSES }, () =>
      JSON.parse(execFileSync(process.execPath, [CHILD, host], { encoding: "utf8" })),
    );
    const times = [0, 1].map((call) => `${median(runs.map((run) => run[call])).toFixed(0)} ms`);
    const ratio = median(runs.map(([first, second]) => first / second));
    console.log(`| ${host} | ${times.join(" | ")} | ${ratio.toFixed(2)} |`);
  }
}
