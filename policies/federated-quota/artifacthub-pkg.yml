# Written by `make generate`. Do not edit.
name: federated-quota
displayName: Federated quota
description: Holds a Karmada namespace to its FederatedResourceQuotas
version: "0.2.0"
createdAt: "2027-01-04T10:42:47Z"
license: Apache-2.0
keywords:
- karmada
- multi-cluster
- quota
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: policy.karmada.io/v1alpha1
      kind: FederatedResourceQuota
    - apiVersion: policy.karmada.io/v1alpha1
      kind: OverridePolicy
    - apiVersion: policy.karmada.io/v1alpha1
      kind: ClusterOverridePolicy
    - apiVersion: work.karmada.io/v1alpha2
      kind: ResourceBinding
    - apiVersion: work.karmada.io/v1alpha1
      kind: Work
    - apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
  kubewarden/mutation: "false"
  kubewarden/resources: >-
    ResourceBinding, Work, FederatedResourceQuota, Deployment, StatefulSet,
    ReplicaSet, Job, HorizontalPodAutoscaler
  kubewarden/rules: |
    - apiGroups:
      - work.karmada.io
      apiVersions:
      - v1alpha2
      resources:
      - resourcebindings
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
      - policy.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - federatedresourcequotas
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps
      apiVersions:
      - v1
      resources:
      - deployments
      - replicasets
      - statefulsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps
      apiVersions:
      - v1
      resources:
      - deployments/scale
      - replicasets/scale
      - statefulsets/scale
      operations:
      - UPDATE
    - apiGroups:
      - batch
      apiVersions:
      - v1
      resources:
      - jobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - autoscaling
      apiVersions:
      - v1
      - v2
      resources:
      - horizontalpodautoscalers
      operations:
      - CREATE
      - UPDATE
