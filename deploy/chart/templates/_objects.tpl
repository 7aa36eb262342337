{{/* The metadata of an object. Takes (root, name suffix) and, unless it has no namespace, that. */}}
{{- define "plimsoll.metadata" -}}
{{- $root := index . 0 -}}
name: {{ $root.Release.Name }}{{ with index . 1 }}-{{ . }}{{ end }}
{{- if eq (len .) 3 }}
namespace: {{ index . 2 | quote }}
{{- end }}
labels:
  app.kubernetes.io/name: plimsoll
  app.kubernetes.io/instance: {{ $root.Release.Name | quote }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end -}}

{{/* The labels of a pod. Takes (root, component). */}}
{{- define "plimsoll.podLabels" -}}
app.kubernetes.io/name: plimsoll
app.kubernetes.io/instance: {{ (index . 0).Release.Name | quote }}
app.kubernetes.io/component: {{ index . 1 }}
{{- end -}}

{{- define "plimsoll.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
  readOnlyRootFilesystem: true
{{- end -}}

{{- define "plimsoll.serverURL" -}}
{{- .Values.karmada.serverURL | default (printf "https://%s.%s.svc:443" .Release.Name .Release.Namespace) -}}
{{- end -}}

{{/* The volume with which a pod of the host cluster reaches karmada-apiserver. Takes (root, account). */}}
{{- define "plimsoll.karmadaVolume" -}}
{{- $release := (index . 0).Release.Name -}}
name: karmada
projected:
  sources:
    - configMap: { name: {{ $release }}-kubeconfig }
    - secret: { name: {{ $release }}-{{ index . 1 }} }
{{- end -}}

{{/*
Grants rules to an account. Takes (root, name suffix, subject, rules, namespaces); no namespaces means everywhere.
*/}}
{{- define "plimsoll.grant" -}}
{{- $root := index . 0 }}{{ $suffix := index . 1 }}{{ $subject := index . 2 }}{{ $rules := index . 3 -}}
{{- if $rules -}}
{{- range $namespace := index . 4 | default (list "") }}
{{- $kind := empty $namespace | ternary "ClusterRole" "Role" }}
{{- $metadata := include "plimsoll.metadata" (list $root $suffix $namespace | compact) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- $metadata | nindent 2 }}
rules:
  {{- range uniq $rules }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- $metadata | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $root.Release.Name }}-{{ $suffix }} }
subjects:
  - {{ merge (dict "kind" "ServiceAccount") $subject | toJson }}
{{- end }}
{{- end -}}
{{- end -}}
