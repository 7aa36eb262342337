{{/* The policies that are on, as JSON by name: the facts of policies.yaml with the user's values applied. */}}
{{- define "plimsoll.policies" -}}
{{- $known := .Files.Get "policies.yaml" | fromYaml -}}
{{- $enabled := dict -}}
{{- range $name, $chosen := .Values.policies -}}
  {{- $policy := get $known $name -}}
  {{- if not $policy -}}
    {{- fail (printf "policies.%s: no such policy; there are %s" $name (keys $known | sortAlpha | join ", ")) -}}
  {{- end -}}
  {{- if has $chosen.mode (list "monitor" "protect") -}}
    {{- $_ := set $policy "mode" $chosen.mode -}}
    {{- $_ = set $policy "settings" ($chosen.settings | default dict) -}}
    {{- $_ = set $policy "namespaces" (dig "namespaces" $policy.namespaces $chosen) -}}
    {{- $_ = set $policy "module" ($chosen.module | default "") -}}
    {{- if not $policy.module -}}
      {{- $registry := required "registry: say where `make push` put the modules" $.Values.registry -}}
      {{- $_ = set $policy "module" (printf "registry://%s/%s:v%s" $registry $name $.Chart.AppVersion) -}}
    {{- end -}}
    {{- /* A policy that only watches must not block a write by being down. */ -}}
    {{- $failurePolicy := $chosen.failurePolicy | default $policy.failurePolicy -}}
    {{- $_ = set $policy "failurePolicy" (eq $chosen.mode "protect" | ternary $failurePolicy "Ignore") -}}
    {{- include "plimsoll.dropUnusedSecrets" $policy -}}
    {{- $_ = set $policy "rules" (concat $policy.rules ($chosen.extraRules | default list)) -}}
    {{- $_ = set $policy "lookups" (concat $policy.lookups ($chosen.extraLookups | default list)) -}}
    {{- if and (not $policy.sweep) (dig "sweep" "extraTargets" list $chosen) -}}
      {{- fail (printf "policies.%s.sweep.extraTargets: this policy has no sweep" $name) -}}
    {{- end -}}
    {{- include "plimsoll.chooseSweep" (list $ $policy ($chosen.sweep | default dict)) -}}
    {{- $_ = set $enabled $name $policy -}}
  {{- end -}}
{{- end -}}
{{- toJson $enabled -}}
{{- end -}}

{{/* Takes Secrets out of a policy's rules and look-ups, unless its settings call for them. */}}
{{- define "plimsoll.dropUnusedSecrets" -}}
{{- $policy := . -}}
{{- range $setting, $value := $policy.secrets.onlyWith -}}
  {{- if ne (get $policy.settings $setting | toString) $value -}}
    {{- $rules := list -}}
    {{- range $policy.rules -}}
      {{- $_ := set . "resources" (without .resources "secrets") -}}
      {{- if .resources }}{{ $rules = append $rules . }}{{ end -}}
    {{- end -}}
    {{- $_ := set $policy "rules" $rules -}}
    {{- $_ = set $policy "lookups" (without $policy.lookups (dict "apiVersion" "v1" "kind" "Secret" "resource" "secrets")) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* Leaves a policy its sweep only if that is to run. In monitor mode nothing would remove the annotation. */}}
{{- define "plimsoll.chooseSweep" -}}
{{- $root := index . 0 }}{{ $policy := index . 1 }}{{ $chosen := index . 2 -}}
{{- with $policy.sweep -}}
  {{- $hasWork := or (not .karmadaOnly) (ne $root.Values.setup "kubewarden") -}}
  {{- if and (eq $policy.mode "protect") (dig "enabled" $hasWork $chosen) -}}
    {{- $_ := set . "schedule" ($chosen.schedule | default .schedule) -}}
    {{- $_ = set . "targets" (concat .targets ($chosen.extraTargets | default list)) -}}
  {{- else -}}
    {{- $_ := unset $policy "sweep" -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* The namespaces that no policy sees, as a JSON list. */}}
{{- define "plimsoll.excludedNamespaces" -}}
{{- $own := eq .Values.setup "kubewarden" | ternary .Values.kubewarden.serviceAccount.namespace .Release.Namespace -}}
{{- append .Values.excludedNamespaces $own | uniq | toJson -}}
{{- end -}}

{{/* When a policy is asked: the fields that a webhook and a ClusterAdmissionPolicy share. Takes (root, policy). */}}
{{- define "plimsoll.match" -}}
{{- $root := index . 0 }}{{ $policy := index . 1 -}}
{{- $excluded := include "plimsoll.excludedNamespaces" $root -}}
{{- $seesWorks := false -}}
{{- range $policy.rules }}{{ $seesWorks = or $seesWorks (has "works" .resources) }}{{ end -}}
failurePolicy: {{ $policy.failurePolicy }}
matchPolicy: Equivalent
sideEffects: None
timeoutSeconds: {{ $root.Values.timeoutSeconds }}
rules: {{- toYaml $policy.rules | nindent 2 }}
namespaceSelector:
  matchExpressions:
    - { key: kubernetes.io/metadata.name, operator: NotIn, values: {{ $excluded }} }
    {{- /* Kubewarden's audit ignores matchConditions, and outside these namespaces RBAC may refuse a list. */}}
    {{- if and $policy.namespaces (not $seesWorks) }}
    - { key: kubernetes.io/metadata.name, operator: In, values: {{ toJson $policy.namespaces }} }
    {{- end }}
matchConditions:
  - name: not-being-deleted
    expression: "!has(object.metadata.deletionTimestamp)"
  {{- /* A Work lives in its cluster's namespace, so the selector cannot tell whose it is. */}}
  - name: namespace-in-scope
    expression: >-
      [request.resource.group == 'work.karmada.io' && request.resource.resource == 'works'
      ? object.metadata.?annotations[?'resourcebinding.karmada.io/namespace'].orValue('')
      : request.?namespace.orValue('')].all(name, !(name in {{ $excluded }})
      {{- with $policy.namespaces }} && name in {{ toJson . }}{{ end }})
  {{- range $name, $expression := $policy.matchConditions }}
  - name: {{ $name }}
    expression: {{ $expression | quote }}
  {{- end }}
{{- end -}}

{{/* How a policy is run: the fields that policies.yml and a ClusterAdmissionPolicy share. Takes (root, policy). */}}
{{- define "plimsoll.evaluation" -}}
{{- $root := index . 0 }}{{ $policy := index . 1 -}}
module: {{ $policy.module | quote }}
settings: {{ toJson $policy.settings }}
timeoutEvalSeconds: {{ sub $root.Values.timeoutSeconds 2 }}
contextAwareResources:
  {{- range $policy.lookups }}
  - {{ pick . "apiVersion" "kind" | toJson }}
  {{- else }} []
  {{- end }}
{{- end -}}
