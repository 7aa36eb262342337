apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2 # try 7, or 0
  template:
    spec:
      containers:
        - name: web
          image: web:2.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 7
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  maxReplicas: 10
