{{/* Grants what a policy looks up. Takes (root, name suffix, subject, policy, verbs). */}}
{{- define "plimsoll.grantLookups" -}}
{{- $root := index . 0 }}{{ $suffix := index . 1 }}{{ $subject := index . 2 }}{{ $policy := index . 3 }}{{ $verbs := index . 4 -}}
{{- $reads := list }}{{ $localReads := list }}{{ $secretReads := list -}}
{{- range $policy.lookups -}}
  {{- $group := contains "/" .apiVersion | ternary (dir .apiVersion) "" -}}
  {{- $rule := dict "apiGroups" (list $group) "resources" (list .resource) "verbs" $verbs -}}
  {{- if and $policy.namespaces (has .resource $policy.localLookups) -}}
    {{- $localReads = append $localReads $rule -}}
  {{- else if ne .resource "secrets" -}}
    {{- $reads = append $reads $rule -}}
  {{- else if $policy.secrets.names -}}
    {{- /* With names, a list or a watch is allowed only if its field selector gives one of them. */ -}}
    {{- $secretReads = list (set $rule "resourceNames" $policy.secrets.names) -}}
  {{- else -}}
    {{- $secretReads = list $rule -}}
  {{- end -}}
{{- end -}}
{{- include "plimsoll.grant" (list $root $suffix $subject $reads list) -}}
{{- include "plimsoll.grant" (list $root $suffix $subject $localReads $policy.namespaces) -}}
{{- include "plimsoll.grant" (list $root (printf "%s-secrets" $suffix) $subject $secretReads $policy.namespaces) -}}
{{- end -}}

{{/* Grants what a policy's sweeper does. Takes (root, policy). */}}
{{- define "plimsoll.grantSweeper" -}}
{{- $root := index . 0 }}{{ $policy := index . 1 }}{{ $plan := $policy.sweeper -}}
{{- $suffix := printf "sweep-%s" $policy.name -}}
{{- $subject := dict "name" (printf "%s-%s" $root.Release.Name $suffix) "namespace" $root.Release.Namespace -}}
{{- $swept := $plan.sweep.targets | default list -}}
{{- $targets := concat $swept $plan.report -}}
{{- if $targets -}}
  {{- include "plimsoll.grantLookups" (list $root $suffix $subject $policy (list "get" "list" "watch")) -}}
{{- end -}}

{{- $local := list }}{{ $everywhere := list -}}
{{- range $targets -}}
  {{- $parts := splitn "." 2 .resource -}}
  {{- $groups := list ($parts._1 | default "") -}}
  {{- $rules := list (dict "apiGroups" $groups "resources" (list $parts._0) "verbs" (list "list" "watch")) -}}
  {{- if has . $swept -}}
    {{- $written := list $parts._0 .subresource | compact | join "/" -}}
    {{- $rules = append $rules (dict "apiGroups" $groups "resources" (list $written) "verbs" (list "patch")) -}}
  {{- end -}}
  {{- if .namespaceAnnotation }}{{ $everywhere = concat $everywhere $rules }}{{ else }}{{ $local = concat $local $rules }}{{ end -}}
{{- end -}}
{{- if $plan.report -}}
  {{- $local = append $local (dict "apiGroups" (list "") "resources" (list "events") "verbs" (list "get" "create" "patch")) -}}
{{- end -}}
{{- include "plimsoll.grant" (list $root (printf "%s-targets" $suffix) $subject $local $policy.namespaces) -}}
{{- include "plimsoll.grant" (list $root (printf "%s-fleet" $suffix) $subject $everywhere list) -}}

{{- with $plan.probe -}}
  {{- $group := contains "/" .apiVersion | ternary (dir .apiVersion) "" -}}
  {{- $rule := dict "apiGroups" (list $group) "resources" (list (include "plimsoll.plural" .kind)) "resourceNames" (list "plimsoll-probe") "verbs" (list "create" "patch") -}}
  {{- include "plimsoll.grant" (list $root (printf "%s-probe" $suffix) $subject (list $rule) (list $plan.probeNamespace)) -}}
{{- end -}}

{{- $leases := dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") -}}
{{- $rules := list (merge (dict "verbs" (list "create")) $leases) (merge (dict "verbs" (list "get" "patch") "resourceNames" (list $subject.name)) $leases) -}}
{{- include "plimsoll.grant" (list $root (printf "%s-lease" $suffix) $subject $rules (list $root.Release.Namespace)) -}}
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
