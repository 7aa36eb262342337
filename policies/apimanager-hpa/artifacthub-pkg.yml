# Written by `make generate`. Do not edit.
name: apimanager-hpa
displayName: 3scale autoscaling
description: Checks and tunes the autoscaling of 3scale's APIManager and APIcast
version: "0.3.0"
createdAt: "2027-01-04T19:37:13Z"
license: Apache-2.0
keywords:
- 3scale
- apicast
- autoscaling
- hpa
- quota
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: apps.3scale.net/v1alpha1
      kind: APIManager
    - apiVersion: apps.3scale.net/v1alpha1
      kind: APIcast
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: v1
      kind: LimitRange
    - apiVersion: v1
      kind: ResourceQuota
    - apiVersion: v1
      kind: Secret
  kubewarden/mutation: "true"
  kubewarden/resources: APIManager, APIcast, HorizontalPodAutoscaler, Secret
  kubewarden/rules: |
    - apiGroups:
      - apps.3scale.net
      apiVersions:
      - v1alpha1
      resources:
      - apimanagers
      - apicasts
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - autoscaling
      apiVersions:
      - v2
      resources:
      - horizontalpodautoscalers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ""
      apiVersions:
      - v1
      resources:
      - secrets
      operations:
      - CREATE
      - UPDATE
