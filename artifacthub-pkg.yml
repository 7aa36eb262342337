# Written by `make generate`. Do not edit.
name: plimsoll
displayName: Plimsoll
description: Admission policies that keep a multi-cluster fleet within its limits
version: "0.3.0"
createdAt: "2027-01-04T19:37:13Z"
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
