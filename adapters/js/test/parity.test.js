// Every case gives one verdict, whatever the engine.

import assert from "node:assert/strict";
import { relative } from "node:path";
import { test } from "node:test";
import { admit } from "plimsoll";
import { dataOf, entrypointOf, loadModule, outcomeOfReview, reviewOf } from "../support/opa.js";
import { caseFiles, inProject, policies, readCases } from "../support/project.js";
import { casesWithVerdicts, outcomeOf } from "../support/runner.js";

const module = await loadModule();

/**
 * Without a policy's name the package refuses a malformed quantity, as an API server does, and gives no verdict.
 * @param {Parameters<typeof admit>[0]} question
 */
function admitByAll(question) {
  try {
    return admit(question);
  } catch (error) {
    assert.match(String(error), /is not a quantity/);
    return undefined;
  }
}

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
      const byAll = admitByAll({ request, cluster, settings });
      if (byAll) assert.deepEqual({ [name]: evaluate("plimsoll/main") }, { [name]: outcomeOf(byAll) });
    }
  });
}
