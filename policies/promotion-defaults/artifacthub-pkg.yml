# Written by `make generate`. Do not edit.
name: promotion-defaults
displayName: Promotion defaults
description: Keeps a promoted workload's original alive when its template is deleted
version: "0.3.0"
createdAt: "2027-01-04T19:37:13Z"
license: Apache-2.0
keywords:
- karmada
- migration
- multi-cluster
- promote
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: work.karmada.io/v1alpha2
      kind: ResourceBinding
    - apiVersion: work.karmada.io/v1alpha2
      kind: ClusterResourceBinding
    - apiVersion: work.karmada.io/v1alpha1
      kind: Work
    - apiVersion: cluster.karmada.io/v1alpha1
      kind: Cluster
    - apiVersion: v1
      kind: ConfigMap
    - apiVersion: v1
      kind: Namespace
    - apiVersion: v1
      kind: PersistentVolume
    - apiVersion: v1
      kind: PersistentVolumeClaim
    - apiVersion: v1
      kind: Pod
    - apiVersion: v1
      kind: Service
    - apiVersion: v1
      kind: ServiceAccount
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
    - apiVersion: apps/v1
      kind: DaemonSet
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: apps/v1
      kind: ReplicaSet
    - apiVersion: apps/v1
      kind: StatefulSet
    - apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
    - apiVersion: batch/v1
      kind: CronJob
    - apiVersion: batch/v1
      kind: Job
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
    - apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
  kubewarden/mutation: "true"
  kubewarden/resources: PropagationPolicy, ClusterPropagationPolicy, Work, ResourceBinding
  kubewarden/rules: |
    - apiGroups:
      - policy.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - propagationpolicies
      - clusterpropagationpolicies
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - work.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - works
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - work.karmada.io
      apiVersions:
      - v1alpha2
      resources:
      - resourcebindings
      operations:
      - UPDATE
