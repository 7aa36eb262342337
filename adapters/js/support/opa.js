// The OPA module in the official npm host, and data as kube-mgmt lays it out.

import { readFileSync } from "node:fs";
import { loadPolicy } from "@open-policy-agent/opa-wasm";
import { inProject, policies } from "./project.js";

/** @import { Json } from "./project.js" */

export const loadModule = (file = inProject("dist/opa/policy.wasm")) => loadPolicy(readFileSync(file));

/** @param {string} policy */
export const entrypointOf = (policy) => `plimsoll/${policy.replaceAll("-", "_")}`;

/** @param {Json} request */
export const reviewOf = (request) => ({ apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request });

/**
 * The metadata section of a policy's Kubewarden module.
 * @param {string} policy
 * @returns {Json}
 */
export function metadataOf(policy) {
  const module = new WebAssembly.Module(readFileSync(inProject(`dist/${policy}.wasm`)));
  const [section] = WebAssembly.Module.customSections(module, "io.kubewarden.metadata");
  return JSON.parse(new TextDecoder().decode(section));
}

/** Every kind that a policy may look up, as `Kind.group`. */
const lookedUpKinds = policies
  .flatMap((policy) => metadataOf(policy).contextAwareResources ?? [])
  .map(({ apiVersion, kind }) => [kind, ...apiVersion.split("/").slice(0, -1)].join("."));

/**
 * Where kube-mgmt puts an object, below `data.kubernetes`.
 * @param {Json} object
 * @returns {string[]}
 */
export function pathOf({ kind, metadata }) {
  const plural = `${kind.toLowerCase().replace(/y$/, "ie").replace(/ss$/, "sse")}s`;
  return [plural, metadata.namespace, metadata.name].filter(Boolean);
}

/**
 * The data for a cluster that has these objects, and no other kinds.
 * @param {Json[]} cluster
 * @param {Json} settings
 */
export function dataOf(cluster, settings = {}) {
  /** @type {Json} */
  const kubernetes = {};
  for (const object of cluster) {
    const path = pathOf(object);
    let parent = kubernetes;
    for (const key of path.slice(0, -1)) parent = parent[key] ??= {};
    parent[path[path.length - 1]] = object;
  }
  return { kubernetes, plimsoll: { settings: { absentKinds: lookedUpKinds, ...settings } } };
}

/**
 * The fields that an AdmissionReview shares with the runner's verdict.
 * @param {Json} review
 */
export const outcomeOfReview = ({ response }) => ({
  allowed: response.allowed,
  message: response.status?.message ?? null,
  warnings: response.warnings ?? [],
  patch: response.patchType === "JSONPatch" ? JSON.parse(Buffer.from(response.patch, "base64").toString()) : [],
});
