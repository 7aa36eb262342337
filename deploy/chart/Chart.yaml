# Written by `make generate`. Do not edit.
apiVersion: v2
appVersion: "0.3.0"
description: Admission policies that keep a multi-cluster fleet within its limits
kubeVersion: ">=1.30.0-0"
name: plimsoll
version: "0.3.0"
