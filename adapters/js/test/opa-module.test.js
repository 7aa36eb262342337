// What the OPA module does beyond the policies, in the npm host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { binding, bindings, growth, quota } from "../support/fleet.js";
import { dataOf, entrypointOf, loadModule, reviewOf } from "../support/opa.js";
import { inProject, policies } from "../support/project.js";

/** @import { Json } from "../support/project.js" */

const module = await loadModule();
const overQuota = () => dataOf([quota(3), ...bindings(3)]);

/**
 * @param {unknown} input
 * @param {Json} data
 * @param {string | number} entrypoint
 * @returns {Json}
 */
function respond(input, data, entrypoint = 0) {
  module.setData(data);
  return module.evaluate(input, entrypoint)[0].result.response;
}

/**
 * @param {Json} response
 * @param {RegExp} cause
 */
function assertFails(response, cause) {
  assert.deepEqual([response.allowed, response.status?.code], [false, 500]);
  assert.match(response.status.message, cause);
}

/** @param {string} text */
const bytes = (text) => new TextEncoder().encode(text).buffer;

test("the manifest lists the module's entrypoints, main first", () => {
  const names = ["main", ...policies].map(entrypointOf);
  assert.deepEqual(module.entrypoints, Object.fromEntries(names.map((name, id) => [name, id])));
  assert.deepEqual(JSON.parse(readFileSync(inProject("dist/opa/.manifest"), "utf8")).roots.sort(), names.sort());
});

test("a denial is an AdmissionReview with the request's uid", () => {
  module.setData(overQuota());
  const [{ result }] = module.evaluate(reviewOf(growth()));
  const { uid, allowed, status } = result.response;
  assert.deepEqual([result.apiVersion, result.kind], ["admission.k8s.io/v1", "AdmissionReview"]);
  assert.deepEqual([uid, allowed, status.code], ["growth", false, 403]);
});

test("input that cannot be read is denied at every entrypoint", () => {
  const deep = `{"request":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  const texts = ["{", "\0", '{"request":{"operation":"CREATE","object":{"n":1e400}}}', deep].map(bytes);
  for (const input of [undefined, 7, "text", [], {}, { request: { operation: "CREATE" } }, ...texts]) {
    for (const id of Object.values(module.entrypoints)) {
      assertFails(respond(input, {}, id), /^cannot read the input: /);
    }
  }
  assert.equal(respond({ request: { uid: "kept" } }, {}).uid, "kept");
  assertFails(respond(reviewOf(growth()), {}, 99), /no entrypoint 99/);
});

test("a Gatekeeper-style host gets a violation, which it does not take for a pass", () => {
  assert.match(module.evaluate({ review: growth(), parameters: {} })[0].result[0].msg, /execution mode "opa"/);
});

test("a kind that is not replicated is a failure that says what to do", () => {
  const review = reviewOf(growth());
  const settings = { enabled: ["federated-quota"], absentKinds: /** @type {string[]} */ ([]) };
  const data = { plimsoll: { settings } };
  const { status } = respond(review, data);
  assert.equal(status.code, 500);
  assert.match(status.message, /--replicate=policy\.karmada\.io\/v1alpha1\/federatedresourcequotas /);

  const [, kind] = status.message.match(/add "(.*)" to data\.plimsoll\.settings\.absentKinds/);
  assert.equal(respond(review, { ...data, kubernetes: { federatedresourcequotas: {} } }).allowed, true);
  settings.absentKinds.push(kind);
  assert.equal(respond(review, data).allowed, true);
});

test("another group's kind of the same name does not count as replicated", () => {
  const ofOtherGroup = { ...quota(100), apiVersion: "other.example/v1" };
  assertFails(respond(reviewOf(growth()), dataOf([ofOtherGroup], { absentKinds: [] })), /is not replicated/);
});

test("misshapen data is a failure, never an empty list", () => {
  const broken = { ...binding(1), spec: { replicas: "many" } };
  for (const resourcebindings of [
    [binding(1)],
    { harbor: [binding(1)] },
    { harbor: { a: null } },
    { harbor: { broken } },
  ]) {
    const data = dataOf([quota(100)]);
    data.kubernetes.resourcebindings = resourcebindings;
    assertFails(respond(reviewOf(growth()), data), /^cannot read the ResourceBinding list: /);
  }
});

test("data that cannot be held spoils only the verdicts that need it", () => {
  const text = JSON.stringify({ ...overQuota(), other: "odd" });
  const unneeded = text.replace('"odd"', `[1e400,${"[".repeat(500)}${"]".repeat(500)}]`);
  assert.equal(respond(reviewOf(growth()), bytes(unneeded)).status.code, 403);
  assertFails(respond(reviewOf(growth()), bytes(text.replace('"cpu":"3"', '"cpu":1e400'))), /not a quantity/);
});

test("main runs only the enabled policies, and a policy's own entrypoint always runs it", () => {
  const data = dataOf([quota(3), ...bindings(3)], { enabled: [] });
  assert.equal(respond(reviewOf(growth()), data).allowed, true);
  assert.equal(respond(reviewOf(growth()), data, "plimsoll/federated_quota").allowed, false);
});

test("without settings nothing is checked, and each write that a policy would see is told so", () => {
  const { kubernetes } = overQuota();
  const other = { operation: "CREATE", object: { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } } };
  for (const data of [{}, { kubernetes }, { kubernetes, plimsoll: {} }]) {
    for (const entrypoint of Object.values(module.entrypoints)) {
      const { uid, allowed, patch, warnings } = respond(reviewOf(growth()), data, entrypoint);
      assert.deepEqual([uid, allowed, patch], ["growth", true, undefined]);
      assert.match(warnings.join(), /^Plimsoll checked nothing, as OPA has no data\.plimsoll\.settings/);
    }
    const { allowed, warnings } = respond(reviewOf(other), data);
    assert.deepEqual([allowed, warnings], [true, undefined]);
  }
});

test("settings that name no policy turn all on", () => {
  const response = respond(reviewOf(growth()), { plimsoll: { settings: {} } });
  assertFails(response, /FederatedResourceQuota\S* is not replicated/);
});

test("faulty settings are refused by name, but block neither the way out nor unknown kinds", () => {
  const leaving = { ...binding(0), metadata: { ...binding(0).metadata, deletionTimestamp: "2026-03-02T10:00:00Z" } };
  const passing = [
    { operation: "DELETE", oldObject: binding(0) },
    { operation: "UPDATE", object: leaving, oldObject: leaving },
    { operation: "CREATE", object: { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } } },
  ];
  const faulty = [{ typo: {} }, { enabled: ["typo"] }, { absentKinds: "typo" }, { "federated-quota": { typo: 1 } }];
  for (const plimsoll of [{ typo: {} }, ...faulty.map((settings) => ({ settings }))]) {
    assertFails(respond(reviewOf(growth()), { plimsoll }), /^cannot read the settings: .*typo/);
    for (const request of passing) assert.equal(respond(reviewOf(request), { plimsoll }).allowed, true);
  }
});

test("memory stays flat over 10,000 evaluations, with the data replaced along the way", async () => {
  const fresh = await loadModule();
  const review = reviewOf(growth());
  /** @param {number} count */
  const memoryAfter = (count) => {
    for (let index = 0; index < count; index++) {
      if (index % 10 === 0) fresh.setData(overQuota());
      assert.equal(fresh.evaluate(review)[0].result.response.status.code, 403);
    }
    return fresh.mem.buffer.byteLength;
  };
  assert.equal(memoryAfter(10), memoryAfter(10_000));
});
