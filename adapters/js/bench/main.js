// `make bench-hosts`. Every figure is CPU time, the median of interleaved rounds, with the host's JSON work.

import { cpus } from "node:os";
import { compareWithRego } from "./against-rego.js";
import { timeEachPolicy } from "./each-policy.js";
import { timeFirstCalls } from "./first-call.js";

console.log(`Node ${process.version} on ${cpus()[0]?.model}\n\nThe quota's binding rule in the npm OPA host:\n`);
if (process.env.OPA) await compareWithRego(process.env.OPA);
else console.log("Skipped: set OPA to the opa program, which compiles the Rego version.");

console.log("\nThe first call on 7,000 objects:\n");
timeFirstCalls();

console.log("\nOne call of each policy:\n");
await timeEachPolicy();
