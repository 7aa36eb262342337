// Prints the CPU time of this process's first two calls. The argument names the host.

import assert from "node:assert/strict";
import { admit } from "plimsoll";
import { bindings, growth, quota } from "../support/fleet.js";
import { dataOf, loadModule, reviewOf } from "../support/opa.js";
import { timeCall } from "./measure.js";

const OBJECTS = 7000;
const [request, cluster] = [growth(), [quota(OBJECTS), ...bindings(OBJECTS - 1)]];

/** As the package's call does, this one reads the cluster and then judges. */
async function opaCall() {
  const [module, data] = [await loadModule(), dataOf(cluster)];
  return () => {
    module.setData(data);
    return module.evaluate(reviewOf(request))[0].result.response;
  };
}

const call = process.argv[2] === "OPA module" ? await opaCall() : () => admit({ request, cluster });
const timeOnce = () => timeCall(() => assert.ok(call().allowed), 0);
console.log(JSON.stringify([timeOnce(), timeOnce()]));
