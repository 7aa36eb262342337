# A Karmada with two members. The team "shop" has 16 cpu in all, and runs everything in both.
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: east }
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: { name: west }
---
apiVersion: policy.karmada.io/v1alpha1
kind: FederatedResourceQuota
metadata: { name: budget, namespace: shop }
spec:
  overall: { cpu: "16", memory: 32Gi }
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: everywhere, namespace: shop }
spec:
  resourceSelectors:
    - { apiVersion: apps/v1, kind: Deployment }
    - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
  placement: {}
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas: 4
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: registry.example/web:1
          resources: { requests: { cpu: "1", memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cart, namespace: shop }
spec:
  replicas: 2
  selector: { matchLabels: { app: cart } }
  template:
    metadata: { labels: { app: cart } }
    spec:
      containers:
        - name: app
          image: registry.example/cart:1
          resources: { requests: { cpu: "1", memory: 1Gi } }
