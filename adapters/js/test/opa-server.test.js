// The bundle in a real OPA server. OPA names a build with the Wasm engine.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { binding, bindings, growth, quota } from "../support/fleet.js";
import { dataOf, entrypointOf, outcomeOfReview, pathOf, reviewOf } from "../support/opa.js";
import { caseFiles, inProject } from "../support/project.js";
import { casesWithVerdicts, outcomeOf } from "../support/runner.js";

/** @import { Json } from "../support/project.js" */

const opa = process.env.OPA ?? "";

describe("an OPA server", { skip: !opa && "set OPA to an opa with WebAssembly available" }, () => {
  const folder = mkdtempSync(join(tmpdir(), "plimsoll-opa-"));
  const socketPath = join(folder, "socket");
  /** @type {import("node:child_process").ChildProcess} */
  let server;

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   * @returns {Promise<any>}
   */
  async function call(method, path, body) {
    const request = httpRequest({ socketPath, method, path }).end(JSON.stringify(body));
    const [response] = await once(request, "response");
    const answer = response.statusCode === 204 ? response.resume() : await json(response);
    assert.ok(response.statusCode < 300, `${method} ${path}: ${response.statusCode} ${answer.message}`);
    return answer;
  }

  /** @param {Json} data */
  async function load(data) {
    await call("PUT", "/v1/data/kubernetes", data.kubernetes);
    await call("PUT", "/v1/data/plimsoll/settings", data.plimsoll.settings);
  }

  /** As an API server calls its webhook. */
  const admit = async (request = growth()) => (await call("POST", "/", reviewOf(request))).response;

  before(async () => {
    const options = ["--log-level=error", "--skip-version-check", "--set=default_decision=plimsoll/main"];
    const bundle = inProject("dist/opa/bundle.tar.gz");
    server = spawn(opa, ["run", "--server", `--addr=unix://${socketPath}`, ...options, "--bundle", bundle], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    await once(server, "spawn");
    while (!(await call("GET", "/health?bundles").catch(() => false))) {
      assert.equal(server.exitCode ?? server.signalCode, null, "opa stopped");
      await sleep(100);
    }
  });

  after(() => {
    server.kill();
    rmSync(folder, { recursive: true });
  });

  test("gives every case the runner's verdict", async () => {
    for (const { name, policy, request, cluster, settings, verdict } of caseFiles.flatMap(casesWithVerdicts)) {
      await load(dataOf(cluster, settings));
      const review = await call("POST", `/v0/data/${entrypointOf(policy)}`, reviewOf(request));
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
      await call("PUT", `/v1/data/kubernetes/${path}`, binding(2));
      await expectEverywhere(false);
      await call("PATCH", "/v1/data/kubernetes", [{ op: "remove", path: `/${path}` }]);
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
    const { result } = await call("GET", "/v1/data/plimsoll/main");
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
