# Written by `make generate`. Do not edit.
apiVersion: v1
items:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: plimsoll-hpa-replicas
  rules:
  - apiGroups:
    - apps
    resources:
    - deployments
    verbs:
    - get
    - list
    - patch
    - watch
  - apiGroups:
    - apps
    resources:
    - replicasets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - statefulsets
    verbs:
    - get
    - list
    - patch
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - keda.sh
    resources:
    - scaledobjects
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    name: plimsoll-hpa-replicas
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: plimsoll-hpa-replicas
  subjects:
  - kind: ServiceAccount
    name: plimsoll-hpa-replicas
    namespace: plimsoll-opa
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: plimsoll-hpa-replicas
    namespace: plimsoll-opa
  rules:
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
  - apiGroups:
    - coordination.k8s.io
    resourceNames:
    - plimsoll-hpa-replicas
    resources:
    - leases
    verbs:
    - get
    - patch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: plimsoll-hpa-replicas
    namespace: plimsoll-opa
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll-hpa-replicas
  subjects:
  - kind: ServiceAccount
    name: plimsoll-hpa-replicas
    namespace: plimsoll-opa
kind: List
