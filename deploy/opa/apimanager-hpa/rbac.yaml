# Written by `make generate`. Do not edit.
apiVersion: v1
items:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: plimsoll-apimanager-hpa
  rules:
  - apiGroups:
    - ""
    resources:
    - limitranges
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - resourcequotas
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - deployments
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps.3scale.net
    resources:
    - apicasts
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps.3scale.net
    resources:
    - apimanagers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - list
    - patch
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    name: plimsoll-apimanager-hpa
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: plimsoll-apimanager-hpa
  subjects:
  - kind: ServiceAccount
    name: plimsoll-apimanager-hpa
    namespace: plimsoll-opa
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: plimsoll-apimanager-hpa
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
    - plimsoll-apimanager-hpa
    resources:
    - leases
    verbs:
    - get
    - patch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: plimsoll-apimanager-hpa
    namespace: plimsoll-opa
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll-apimanager-hpa
  subjects:
  - kind: ServiceAccount
    name: plimsoll-apimanager-hpa
    namespace: plimsoll-opa
kind: List
