// Every case gives one verdict, whatever the engine.

import assert from "node:assert/strict";
import { relative } from "node:path";
import { test } from "node:test";
import { admit } from "plimsoll";
import { dataOf, entrypointOf, loadModule, outcomeOfReview, reviewOf } from "../support/opa.js";
import { caseFiles, inProject, policies, readCases } from "../support/project.js";
import { casesWithVerdicts, outcomeOf } from "../support/runner.js";

const module = await loadModule();

test("every policy has cases", () => {
  assert.deepEqual([...new Set(caseFiles.flatMap(readCases).map(({ policy }) => policy))].sort(), policies);
});

for (const file of caseFiles) {
  test(relative(inProject("."), file), () => {
    for (const { name, policy, request, cluster, settings, verdict } of casesWithVerdicts(file)) {
      // With the name inside, a failure shows both it and the difference.
      assert.deepEqual({ [name]: admit({ request, cluster, settings, policy }) }, { [name]: verdict });

      module.setData(dataOf(cluster, settings));
      /** @param {string} entrypoint */
      const evaluate = (entrypoint) => outcomeOfReview(module.evaluate(reviewOf(request), entrypoint)[0].result);
      assert.deepEqual({ [name]: evaluate(entrypointOf(policy)) }, { [name]: outcomeOf(verdict) });
      const byAll = admit({ request, cluster, settings });
      assert.deepEqual({ [name]: evaluate("plimsoll/main") }, { [name]: outcomeOf(byAll) });
    }
  });
}
