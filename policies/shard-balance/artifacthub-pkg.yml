# Written by `make generate`. Do not edit.
name: shard-balance
displayName: Shard balance
description: Balances Argo CD's clusters over its application-controller shards
version: "0.3.0"
createdAt: "2027-01-04T19:37:13Z"
license: Apache-2.0
keywords:
- argo-cd
- multi-cluster
- sharding
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: v1
      kind: Secret
    - apiVersion: v1
      kind: ConfigMap
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: apps/v1
      kind: StatefulSet
    - apiVersion: argoproj.io/v1alpha1
      kind: Application
  kubewarden/mutation: "true"
  kubewarden/resources: Secret, StatefulSet, Deployment
  kubewarden/rules: |
    - apiGroups:
      - ""
      apiVersions:
      - v1
      resources:
      - secrets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps
      apiVersions:
      - v1
      resources:
      - deployments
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
      - statefulsets/scale
      operations:
      - UPDATE
