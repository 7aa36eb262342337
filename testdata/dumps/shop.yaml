apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"labels":{"app":"web"},"name":"web","namespace":"shop"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"strategy":{},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"web.example/web:1.9","name":"web","resources":{}}]}}},"status":{}}
    creationTimestamp: "2027-01-04T18:35:33Z"
    generation: 2
    labels:
      app: web
    name: web
    namespace: shop
    resourceVersion: "830"
    uid: 537e8f2d-ad6a-4d48-927a-0bc2e261654e
  spec:
    progressDeadlineSeconds: 600
    replicas: 7
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: web.example/web:1.9
          imagePullPolicy: IfNotPresent
          name: web
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2027-01-04T18:35:33Z"
      lastUpdateTime: "2027-01-04T18:35:33Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2027-01-04T18:35:33Z"
      lastUpdateTime: "2027-01-04T18:35:33Z"
      message: ReplicaSet "web-756ff46585" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    replicas: 7
    unavailableReplicas: 7
    updatedReplicas: 7
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    creationTimestamp: "2027-01-04T18:35:33Z"
    name: web
    namespace: shop
    resourceVersion: "812"
    uid: cfed5a85-5b4c-4713-8d49-9deb65c3731a
  spec:
    maxReplicas: 10
    metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
    minReplicas: 1
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
  status:
    currentMetrics: null
    desiredReplicas: 0
- apiVersion: v1
  data:
    password: bm90LWEtcmVhbC1wYXNzd29yZA==
  kind: Secret
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","data":{"password":"bm90LWEtcmVhbC1wYXNzd29yZA=="},"kind":"Secret","metadata":{"annotations":{},"name":"db","namespace":"shop"}}
    creationTimestamp: "2027-01-04T18:35:33Z"
    name: db
    namespace: shop
    resourceVersion: "831"
    uid: ee600de6-ca1f-4f6f-9bdc-a260a6786cb2
  type: Opaque
kind: List
metadata:
  resourceVersion: ""
