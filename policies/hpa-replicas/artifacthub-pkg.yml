# Written by `make generate`. Do not edit.
name: hpa-replicas
displayName: HPA and replicas
description: Keeps spec.replicas out of the way of a workload's autoscaler
version: "0.3.0"
createdAt: "2027-01-04T19:37:13Z"
license: Apache-2.0
keywords:
- autoscaling
- hpa
- karmada
- keda
- replicas
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
    - apiVersion: autoscaling.karmada.io/v1alpha1
      kind: FederatedHPA
    - apiVersion: autoscaling.karmada.io/v1alpha1
      kind: CronFederatedHPA
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
    - apiVersion: work.karmada.io/v1alpha2
      kind: ResourceBinding
    - apiVersion: policy.karmada.io/v1alpha1
      kind: PropagationPolicy
    - apiVersion: policy.karmada.io/v1alpha1
      kind: ClusterPropagationPolicy
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: apps/v1
      kind: ReplicaSet
    - apiVersion: apps/v1
      kind: StatefulSet
  kubewarden/mutation: "true"
  kubewarden/resources: >-
    Deployment, StatefulSet, ReplicaSet, HorizontalPodAutoscaler, FederatedHPA,
    CronFederatedHPA, ScaledObject, Work
  kubewarden/rules: |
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
      - autoscaling
      apiVersions:
      - v1
      - v2
      resources:
      - horizontalpodautoscalers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - autoscaling.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - federatedhpas
      - cronfederatedhpas
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - keda.sh
      apiVersions:
      - v1alpha1
      resources:
      - scaledobjects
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
      - UPDATE
