// A Karmada namespace under a quota, with bindings shaped as Karmada stores them.

/** @import { Json } from "./project.js" */

const namespace = "harbor";
const CREATED = "2026-03-02T09:00:00Z";

/** @param {number} seed */
const uid = (seed) => `${(0x10000000 + seed).toString(16)}-7c1e-4f0a-9b3d-5e2f8a6c4d10`;

/** @param {number | string} cpu */
export const quota = (cpu) => ({
  apiVersion: "policy.karmada.io/v1alpha1",
  kind: "FederatedResourceQuota",
  metadata: { name: "budget", namespace, uid: uid(3e6) },
  spec: { overall: { cpu: `${cpu}`, memory: "100Ti" } },
});

/** @param {number} index */
const requests = (index) => ({ cpu: "250m", memory: `${128 * (1 + (index % 8))}Mi` });

/**
 * The Deployment of a binding.
 * @param {number} index
 */
export function template(index) {
  const [name, labels] = [`app-${index}`, { app: `app-${index}` }];
  const containers = [{ name: "app", image: "app.example/app:1", resources: { requests: requests(index) } }];
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, namespace, generation: 1, resourceVersion: `${index}`, uid: uid(index) },
    spec: { replicas: 4, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  };
}

/**
 * A Deployment's binding, with `each` replicas of 250m in each of two clusters.
 * @param {number} index
 * @returns {Json}
 */
export function binding(index, each = 2) {
  const name = `app-${index}`;
  const reference = { apiVersion: "apps/v1", kind: "Deployment", name, uid: uid(index) };
  const clusters = ["east", "west"];
  const counts = { availableReplicas: each, readyReplicas: each, replicas: each, updatedReplicas: each };
  return {
    apiVersion: "work.karmada.io/v1alpha2",
    kind: "ResourceBinding",
    metadata: {
      annotations: {
        "policy.karmada.io/applied-placement": JSON.stringify({ clusterAffinity: { clusterNames: clusters } }),
        "propagationpolicy.karmada.io/name": "everywhere",
        "propagationpolicy.karmada.io/namespace": namespace,
      },
      creationTimestamp: CREATED,
      finalizers: ["karmada.io/binding-controller"],
      generation: 2,
      labels: {
        "propagationpolicy.karmada.io/permanent-id": uid(0),
        "resourcebinding.karmada.io/permanent-id": uid(index + 1e6),
      },
      name: `${name}-deployment`,
      namespace,
      ownerReferences: [{ ...reference, blockOwnerDeletion: true, controller: true }],
      resourceVersion: `${1000 + index}`,
      uid: uid(index + 2e6),
    },
    spec: {
      clusters: clusters.map((cluster) => ({ name: cluster, replicas: each })),
      conflictResolution: "Abort",
      placement: {
        clusterAffinity: { clusterNames: clusters },
        replicaScheduling: { replicaDivisionPreference: "Weighted", replicaSchedulingType: "Divided" },
      },
      replicaRequirements: { resourceRequest: requests(index) },
      replicas: 2 * each,
      resource: { ...reference, namespace, resourceVersion: `${index}` },
      schedulerName: "default-scheduler",
    },
    status: {
      aggregatedStatus: clusters.map((clusterName) => ({
        applied: true,
        clusterName,
        health: "Healthy",
        status: counts,
      })),
      conditions: ["Scheduled", "FullyApplied"].map((type) => ({ lastTransitionTime: CREATED, status: "True", type })),
      schedulerObservedGeneration: 2,
    },
  };
}

/**
 * `count` bindings of one cpu each.
 * @param {number} count
 */
export const bindings = (count) => Array.from({ length: count }, (_, index) => binding(index));

/** An update that takes the first binding from one cpu to two. */
export const growth = () => ({ uid: "growth", operation: "UPDATE", object: binding(0, 4), oldObject: binding(0) });
