// The npm package, as its users meet it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { admit, check, usage, withoutSecrets } from "plimsoll";
import { parseAllDocuments } from "yaml";
import { binding, bindings, growth, quota } from "../support/fleet.js";
import { metadataOf } from "../support/opa.js";
import { inProject, policies } from "../support/project.js";

test("packed and installed elsewhere, it type-checks and runs the example in its README", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "plimsoll-package-"));
  const cwd = folder.path;
  /** @param {string[]} command */
  const run = (...[program, ...parameters]) => execFileSync(program, parameters, { cwd, encoding: "utf8" }).trim();
  const tarball = run("npm", "pack", "--silent", inProject("dist/js"));
  run("npm", "install", "--offline", "--no-audit", "--prefix", cwd, `./${tarball}`);

  const readme = readFileSync(join(cwd, "node_modules/plimsoll/README.md"), "utf8");
  const [, example, output] = readme.match(/```js\n(.*?)```.*?```text\n(.*?)\n```/s) ?? [];
  writeFileSync(join(cwd, "example.mjs"), `${example}// @ts-expect-error\n() => admit({ cluster: [] });\n`);
  const tsc = inProject("adapters/js/node_modules/.bin/tsc");
  run(tsc, "--strict", "--checkJs", "--noEmit", "--module", "nodenext", "example.mjs");
  assert.equal(run(process.execPath, "example.mjs"), output);
});

test("it has the version of the policies", () => {
  const { version } = JSON.parse(readFileSync(inProject("dist/js/package.json"), "utf8"));
  assert.equal(version, metadataOf(policies[0]).annotations["io.kubewarden.policy.version"]);
});

test("a manifest is an UPDATE if the cluster has the object, else a CREATE", () => {
  const manifest = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };
  const seen = [admit({ manifest }), admit({ manifest, cluster: manifest, namespace: "harbor" })];
  assert.deepEqual(
    seen.map(({ operation, namespace }) => `${operation} ${namespace}`),
    ["CREATE default", "UPDATE harbor"],
  );
});

test("the cluster may be what kubectl prints, or what an API server lists", () => {
  const list = { apiVersion: "v1", kind: "List", items: [quota(3), ...bindings(3)] };
  const items = bindings(3).map(({ metadata, spec }) => ({ metadata, spec }));
  const listed = { apiVersion: "work.karmada.io/v1alpha2", kind: "ResourceBindingList", items };
  for (const cluster of [list, [quota(3), listed]]) {
    assert.match(admit({ request: growth(), cluster }).message ?? "", /usage would be 4/);
  }
});

test("a malformed question throws, naming the fault", () => {
  const [request, metadata] = [growth(), { name: "a" }];
  /** @type {[any, RegExp][]} */
  const questions = [
    [undefined, /a request or a manifest/],
    [{}, /either a request or a manifest/],
    [{ request, manifest: binding(0) }, /either a request or a manifest/],
    [{ request, clutser: [] }, /unknown field `clutser`/],
    [{ request, cluster: [{ kind: "Pod" }] }, /in the cluster: .*apiVersion/],
    [{ request, policy: "typo" }, /no policy "typo"/],
    [{ request, settings: { typo: {} } }, /no policy "typo"/],
    [{ request, settings: { "federated-quota": { typo: 1 } } }, /settings of federated-quota: .*typo/],
    [{ request: { operation: "CREATE" } }, /needs a map as its object/],
    [{ manifest: { apiVersion: "apps/v1", kind: "Deploymnet", metadata } }, /Did you mean Deployment/],
    [{ manifest: { apiVersion: "apps/v1", kind: "Deployment", metadata, spec: { replicas: "2" } } }, /whole number/],
    [{ request, cluster: [{ apiVersion: "batch/v1beta1", kind: "CronJob", metadata }] }, /in the cluster: .*batch/],
    [{ manifest: "kind: Pod" }, /expected a Kubernetes object/],
  ];
  for (const [question, message] of questions) assert.throws(() => admit(question), { name: "Error", message });
  assert.equal(admit({ request }).allowed, true);
});

/** @param {string} name */
const demo = (name) =>
  parseAllDocuments(readFileSync(inProject(`testdata/demo/${name}.yaml`), "utf8")).map((document) => document.toJS());

/** @param {string[]} parameters */
function printedBy(...parameters) {
  const { stdout } = spawnSync(inProject("dist/plimsoll"), [...parameters, "--output", "json"], { encoding: "utf8" });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("check and usage say what the command does", () => {
  const [release, cluster] = ["release", "cluster"].map((name) => inProject(`testdata/demo/${name}.yaml`));
  const { verdicts } = check({ manifests: demo("release"), cluster: demo("cluster") });
  /** @param {any} verdict */
  const shared = ({ name, allowed, message, warnings, patch, waiting, notes, seenBy }) => [
    name,
    allowed,
    message,
    warnings,
    patch,
    waiting,
    notes,
    seenBy,
  ];
  assert.deepEqual(verdicts.map(shared), printedBy("check", release, "--cluster", cluster).map(shared));
  assert.ok(verdicts.some(({ allowed, waiting }) => !allowed || waiting.length > 0));
  assert.deepEqual(usage({ cluster: demo("cluster") }), printedBy("usage", "--cluster", cluster));
});

test("check says where its input is at fault", () => {
  const web = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" } };
  const quoted = { ...web, spec: { replicas: "2" } };
  assert.throws(() => check({ manifests: [web, quoted] }), {
    name: "InputError",
    field: "manifests",
    index: 1,
    key: "replicas",
  });
  assert.throws(() => usage({ cluster: [web, web, {}] }), { message: /^cluster\[2\]: expected a Kubernetes object/ });
  assert.throws(() => usage({ settings: { typo: {} } }), { field: "settings", key: "typo" });
});

test("withoutSecrets keeps only the name and shard of an Argo CD cluster", () => {
  const metadata = { name: "prod", labels: { "argocd.argoproj.io/secret-type": "cluster" } };
  const stringData = { name: "prod", shard: "1", server: "https://prod.test", config: "hunter2" };
  const kept = withoutSecrets({ kind: "Secret", metadata, stringData }).stringData;
  assert.deepEqual(kept, { name: "prod", shard: "1", server: "", config: "" });
});
