{{/* The accounts on the API server that the policies guard, and what they may do there. */}}
{{- define "plimsoll.access" -}}
{{- $server := dict "name" (printf "%s-policy-server" .Release.Name) "namespace" (include "plimsoll.serverNamespace" .) -}}
{{- $status := dict "name" (printf "%s-status" .Release.Name) "namespace" .Release.Namespace }}
{{- include "plimsoll.account" (list . "policy-server" $server.namespace) }}
{{- /* Kubewarden's controller makes the pods, and they take these from their account. */}}
{{- if eq .Values.setup "kubewarden" }}
imagePullSecrets: {{ include "plimsoll.pullSecrets" . }}
{{- end }}
{{- include "plimsoll.account" (list . "status" .Release.Namespace) }}
{{- include "plimsoll.grantStatus" (list . "status" $status) }}
{{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
  {{- include "plimsoll.grantLookups" (list $ (printf "server-%s" $name) $server $policy $policy.verbs) }}
  {{- if $policy.sweeper }}
    {{- include "plimsoll.account" (list $ (printf "sweep-%s" $name) $.Release.Namespace) }}
    {{- include "plimsoll.grantSweeper" (list $ $policy) }}
  {{- end }}
{{- end }}
{{- end -}}

{{/* A ServiceAccount. Takes (root, name suffix, namespace). */}}
{{- define "plimsoll.account" }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "plimsoll.metadata" . | nindent 2 }}
{{- end -}}

{{/* Grants what it takes to find out each policy's real mode. Takes (root, name suffix, subject). */}}
{{- define "plimsoll.grantStatus" -}}
{{- $root := index . 0 }}{{ $suffix := index . 1 }}{{ $subject := index . 2 -}}
{{- $leases := list -}}
{{- range $name, $policy := include "plimsoll.policies" $root | fromJson -}}
  {{- include "plimsoll.grantProbe" (list $root (printf "%s-probe-%s" $suffix $name) $subject $policy) -}}
  {{- if $policy.sweeper }}{{ $leases = append $leases (printf "%s-sweep-%s" $root.Release.Name $name) }}{{ end -}}
{{- end -}}
{{- $webhooks := list "admissionregistration.k8s.io" "mutatingwebhookconfigurations validatingwebhookconfigurations" "list" -}}
{{- include "plimsoll.grantRules" (list $root (printf "%s-webhooks" $suffix) $subject (list $webhooks) list) -}}
{{- with $leases -}}
  {{- $rule := list "coordination.k8s.io" "leases" "get" . -}}
  {{- include "plimsoll.grantRules" (list $root (printf "%s-leases" $suffix) $subject (list $rule) (list $root.Release.Namespace)) -}}
{{- end -}}
{{- end -}}

{{/* Grants a policy's dry run. Takes (root, name suffix, subject, policy). */}}
{{- define "plimsoll.grantProbe" -}}
{{- $root := index . 0 }}{{ $suffix := index . 1 }}{{ $subject := index . 2 }}{{ $policy := index . 3 -}}
{{- with $policy.probe -}}
  {{- $group := contains "/" .apiVersion | ternary (dir .apiVersion) "" -}}
  {{- $rule := list $group (include "plimsoll.plural" .kind) "create patch" (list "plimsoll-probe") -}}
  {{- include "plimsoll.grantRules" (list $root $suffix $subject (list $rule) (list $policy.probeNamespace)) -}}
{{- end -}}
{{- end -}}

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

{{- include "plimsoll.grantProbe" (list $root (printf "%s-probe" $suffix) $subject $policy) -}}

{{- $rules := list (list "coordination.k8s.io" "leases" "create") (list "coordination.k8s.io" "leases" "get patch" (list $subject.name)) -}}
{{- include "plimsoll.grantRules" (list $root (printf "%s-lease" $suffix) $subject $rules (list $root.Release.Namespace)) -}}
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

{{/* The same, with each rule as a list: (group, resources, verbs), the last two as words, and optionally names. */}}
{{- define "plimsoll.grantRules" -}}
{{- $rules := list -}}
{{- range index . 3 -}}
  {{- $rule := dict "apiGroups" (list (index . 0)) "resources" (index . 1 | splitList " ") "verbs" (index . 2 | splitList " ") -}}
  {{- if eq (len .) 4 }}{{ $_ := set $rule "resourceNames" (index . 3) }}{{ end -}}
  {{- $rules = append $rules $rule -}}
{{- end -}}
{{- include "plimsoll.grant" (list (index . 0) (index . 1) (index . 2) $rules (index . 4)) -}}
{{- end -}}
