# Written by `make generate`. Do not edit.
name: hpa-replicas
displayName: HPA and replicas
description: Keeps spec.replicas out of the way of a workload's autoscaler
version: "0.2.0"
createdAt: "2027-01-04T10:42:47Z"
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
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
    - apiVersion: work.karmada.io/v1alpha2
      kind: ResourceBinding
  kubewarden/mutation: "true"
  kubewarden/resources: >-
    Deployment, StatefulSet, ReplicaSet, HorizontalPodAutoscaler, FederatedHPA,
    ScaledObject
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
