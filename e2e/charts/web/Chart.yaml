apiVersion: v2
name: web
description: A workload with optional autoscaling, as `helm create` lays it out
version: 1.0.0
