// The bundle in a real OPA server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { binding, bindings, growth, quota } from "../support/fleet.js";
import { dataOf, entrypointOf, outcomeOfReview, pathOf, reviewOf } from "../support/opa.js";
import { needsOpa, startOpa } from "../support/opa-server.js";
import { caseFiles } from "../support/project.js";
import { casesWithVerdicts, outcomeOf } from "../support/runner.js";

/** @import { Json } from "../support/project.js" */

describe("an OPA server that restarts", needsOpa, () => {
  const { kubernetes, plimsoll } = dataOf([quota(3), ...bindings(3)], { enabled: ["federated-quota"] });

  test("keeps the settings of a file", async () => {
    using folder = mkdtempDisposableSync(join(tmpdir(), "plimsoll-settings-"));
    const file = join(folder.path, "settings.yaml");
    writeFileSync(file, JSON.stringify(plimsoll.settings));
    for (const start of ["first", "second"]) {
      using server = await startOpa(`plimsoll.settings:${file}`);
      await server.call("PUT", "/v1/data/kubernetes", kubernetes);
      assert.equal((await server.admit(growth())).status.code, 403, `after the ${start} start`);
    }
  });

  test("loses settings that were sent to it, and then passes writes with a warning", async () => {
    {
      using server = await startOpa();
      await server.call("PUT", "/v1/data/kubernetes", kubernetes);
      await server.call("PUT", "/v1/data/plimsoll/settings", plimsoll.settings);
      assert.equal((await server.admit(growth())).status.code, 403);
    }
    using server = await startOpa();
    const { allowed, warnings } = await server.admit(growth());
    assert.equal(allowed, true);
    assert.match(warnings.join(), /^Plimsoll checked nothing/);
  });
});

describe("an OPA server", needsOpa, () => {
  /** @type {Awaited<ReturnType<typeof startOpa>>} */
  let server;
  before(async () => {
    server = await startOpa();
  });
  after(() => server[Symbol.dispose]());

  /** @param {Json} data */
  async function load(data) {
    await server.call("PUT", "/v1/data/kubernetes", data.kubernetes);
    await server.call("PUT", "/v1/data/plimsoll/settings", data.plimsoll.settings);
  }

  const admit = (request = growth()) => server.admit(request);

  test("gives every case the runner's verdict", async () => {
    for (const { name, policy, request, cluster, settings, verdict } of caseFiles.flatMap(casesWithVerdicts)) {
      await load(dataOf(cluster, settings));
      const review = await server.call("POST", `/v0/data/${entrypointOf(policy)}`, reviewOf(request));
      assert.deepEqual({ [name]: outcomeOfReview(review) }, { [name]: outcomeOf(verdict) });
    }
  });

  test("follows kube-mgmt's writes in every instance", async () => {
    await load(dataOf([quota(3), ...bindings(2)]));
    const path = pathOf(binding(2)).join("/");
    /** @param {boolean} allowed */
    const expectEverywhere = async (allowed) => {
      const responses = await Promise.all(Array.from({ length: 16 }, () => admit()));
      for (const response of responses) assert.equal(response.status?.code, allowed ? undefined : 403);
    };
    for (let round = 0; round < 20; round++) {
      await expectEverywhere(true);
      await server.call("PUT", `/v1/data/kubernetes/${path}`, binding(2));
      await expectEverywhere(false);
      await server.call("PATCH", "/v1/data/kubernetes", [{ op: "remove", path: `/${path}` }]);
    }
  });

  test("reads and returns every control character", async () => {
    await load(dataOf([quota(3), ...bindings(3)]));
    const controls = String.fromCodePoint(...Array(0xa1).keys(), 0xad, 0x2028, 0xfeff, 0xfffd, 0xe0001, 0x1f600);
    const request = { ...growth(), uid: controls };
    request.object.metadata.annotations.note = controls;
    const response = await admit(request);
    assert.deepEqual([response.uid, response.status.code], [controls, 403]);
  });

  test("denies when there is no input", async () => {
    const { result } = await server.call("GET", "/v1/data/plimsoll/main");
    assert.equal(result.response.status.message, "cannot read the input: there is none");
  });

  test("keeps its memory over 10,000 evaluations", async (context) => {
    await load(dataOf([quota(20), ...bindings(20)]));
    /** @param {number} count */
    const megabytesAfter = async (count) => {
      for (let index = 0; index < count; index++) assert.equal((await admit()).status.code, 403);
      return Number(execFileSync("ps", ["-o", "rss=", "-p", `${server.pid}`])) >> 10;
    };
    const [first, last] = [await megabytesAfter(2000), await megabytesAfter(10_000)];
    context.diagnostic(`resident: ${first} MB, then ${last} MB`);
    // Go's collector makes it waver. Keeping each evaluation's heap would add over 500 MB.
    assert.ok(last - first < 50);
  });
});
