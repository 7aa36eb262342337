# Written by `make generate`. Do not edit.
name: plimsoll
displayName: Plimsoll
description: Admission policies that keep a multi-cluster fleet within its limits
version: "0.1.0"
createdAt: "2027-01-02T15:26:55Z"
license: Apache-2.0
keywords:
- 3scale
- apicast
- argo-cd
- autoscaling
- hpa
- karmada
- keda
- migration
- multi-cluster
- promote
- quota
- replicas
- sharding
