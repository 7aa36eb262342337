{{/* The policies that are on, as JSON by name: the facts of policies.yaml with the user's values applied. */}}
{{- define "plimsoll.policies" -}}
{{- include "plimsoll.refuseOldValues" . -}}
{{- $known := .Files.Get "policies.yaml" | fromYaml -}}
{{- $enabled := dict -}}
{{- range $name, $chosen := .Values.policies -}}
  {{- $policy := get $known $name -}}
  {{- if not $policy -}}
    {{- fail (printf "policies.%s: no such policy; there are %s" $name (keys $known | sortAlpha | join ", ")) -}}
  {{- end -}}
  {{- if has $chosen.mode (list "monitor" "protect") -}}
    {{- $_ := set $policy "name" $name -}}
    {{- $_ = set $policy "mode" $chosen.mode -}}
    {{- $_ = set $policy "timeoutSeconds" $.Values.timeoutSeconds -}}
    {{- $_ = set $policy "timeoutEvalSeconds" (sub $.Values.timeoutSeconds 2) -}}
    {{- $_ = set $policy "namespaces" (dig "namespaces" $policy.namespaces $chosen) -}}
    {{- $settings := empty $policy.namespaces | ternary dict $policy.settingsWithNamespaces -}}
    {{- range $key, $value := $chosen.settings }}{{ $_ = set $settings $key $value }}{{ end -}}
    {{- $_ = set $policy "settings" $settings -}}
    {{- $_ = set $policy "module" ($chosen.module | default "") -}}
    {{- if and (not $policy.module) (ne $.Values.setup "kubewarden") -}}
      {{- $_ = set $policy "module" (printf "file://%s/%s.wasm" (include "plimsoll.modulesFolder" $) $name) -}}
      {{- $_ = set $policy "isFromImage" true -}}
    {{- else if not $policy.module -}}
      {{- $registry := required "registry: say where `make push` put the modules" $.Values.registry -}}
      {{- $_ = set $policy "module" (printf "registry://%s/%s:v%s" $registry $name $.Chart.AppVersion) -}}
    {{- end -}}
    {{- /* A policy that only watches must not block a write by being down. */ -}}
    {{- $failurePolicy := eq $chosen.mode "protect" | ternary $chosen.failurePolicy "Ignore" -}}
    {{- if eq $chosen.mode "monitor" }}{{ $_ = unset $policy "failClosedWhen" }}{{ end -}}
    {{- if $policy.failClosedWhen }}{{ $_ = set $policy "failurePolicy" "Fail" }}{{ end -}}
    {{- $_ = set $policy "failurePolicy" ($failurePolicy | default $policy.failurePolicy) -}}
    {{- include "plimsoll.dropUnusedSecrets" $policy -}}
    {{- $_ = set $policy "rules" (concat $policy.rules ($chosen.extraRules | default list)) -}}
    {{- $_ = set $policy "lookups" (concat $policy.lookups ($chosen.extraLookups | default list)) -}}
    {{- include "plimsoll.addKindsOfSetting" (list $name $policy) -}}
    {{- if and (not $policy.sweep) (dig "sweep" "extraTargets" list $chosen) -}}
      {{- fail (printf "policies.%s.sweep.extraTargets: this policy has no sweep" $name) -}}
    {{- end -}}
    {{- include "plimsoll.placeProbe" (list $ $policy) -}}
    {{- include "plimsoll.planSweeper" (list $ $policy ($chosen.sweep | default dict)) -}}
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

{{/* Lets a policy see and read the kinds that its `kindsSetting` names. Takes (name, policy). */}}
{{- define "plimsoll.addKindsOfSetting" -}}
{{- $name := index . 0 }}{{ $policy := index . 1 -}}
{{- range $key, $description := get $policy.settings ($policy.kindsSetting | default "") | default dict -}}
  {{- $parts := splitn "." 2 $key -}}
  {{- $group := $parts._1 | default "" -}}
  {{- $path := printf "policies.%s.settings.%s" $name $policy.kindsSetting -}}
  {{- $version := required (printf "%s: %s needs a version" $path $key) (get ($description | default dict) "version") -}}
  {{- $resource := $description.resource | default (include "plimsoll.plural" $parts._0) -}}
  {{- $resources := $description.scalable | default false | ternary (list $resource (printf "%s/scale" $resource)) (list $resource) -}}
  {{- $rule := dict "apiGroups" (list $group) "apiVersions" (list $version) "resources" $resources "operations" (list "CREATE" "UPDATE") -}}
  {{- $lookup := dict "apiVersion" (list $group $version | compact | join "/") "kind" $parts._0 "resource" $resource -}}
  {{- $_ := set $policy "rules" (append $policy.rules $rule | uniq) -}}
  {{- $_ = set $policy "lookups" (append $policy.lookups $lookup | uniq) -}}
{{- end -}}
{{- end -}}

{{/* The resource of a kind, as Kubernetes guesses it. */}}
{{- define "plimsoll.plural" -}}
{{- $kind := lower . -}}
{{- if regexMatch "(s|x|ch|sh)$" $kind }}{{ $kind }}es
{{- else if regexMatch "[^aeiou]y$" $kind }}{{ trimSuffix "y" $kind }}ies
{{- else }}{{ $kind }}s
{{- end -}}
{{- end -}}

{{/* Gives a policy a `probeNamespace` for its dry runs, or takes its `probe` if it sees none. Takes (root, policy). */}}
{{- define "plimsoll.placeProbe" -}}
{{- $root := index . 0 }}{{ $policy := index . 1 -}}
{{- $candidates := $policy.namespaces | default (list "default" "kube-public" "kube-node-lease") -}}
{{- range include "plimsoll.excludedNamespaces" $root | fromJsonArray }}{{ $candidates = without $candidates . }}{{ end -}}
{{- $_ := set $policy "probeNamespace" (first $candidates | default "") -}}
{{- if not $candidates }}{{ $_ = unset $policy "probe" }}{{ end -}}
{{- end -}}

{{/*
Gives a policy a `sweeper`, which is the file for `plimsoll sweep --config`, if one is to run. In monitor mode the
engine would make no edit. Takes (root, policy, the user's values for its sweep).
*/}}
{{- define "plimsoll.planSweeper" -}}
{{- $root := index . 0 }}{{ $policy := index . 1 }}{{ $chosen := index . 2 -}}
{{- if and (eq $policy.mode "protect") (dig "enabled" true $chosen) -}}
  {{- $sweep := $policy.sweep | default dict -}}
  {{- if and $sweep.karmadaOnly (ne $root.Values.setup "karmada") (not $chosen.enabled) (not $chosen.extraTargets) -}}
    {{- $sweep = dict -}}
  {{- else if $chosen.extraTargets -}}
    {{- $_ := set $sweep "targets" (concat $sweep.targets $chosen.extraTargets) -}}
  {{- end -}}
  {{- if and $sweep.churn (hasKey $chosen "settleSeconds") -}}
    {{- $_ := set $sweep.churn "settleSeconds" $chosen.settleSeconds -}}
  {{- end -}}
  {{- $plan := pick $policy "settings" "namespaces" "report" "lookups" "probe" "probeNamespace" -}}
  {{- $_ := set $plan "policy" $policy.name -}}
  {{- $_ = set $plan "sweep" $sweep -}}
  {{- $_ = set $plan "excludedNamespaces" (include "plimsoll.excludedNamespaces" $root | fromJsonArray) -}}
  {{- $_ = set $policy "sweeper" $plan -}}
{{- end -}}
{{- end -}}

{{/*
The policies' webhooks, as a JSON list in the order of admission. Each is its policy with an `id`, a `timeoutSeconds`
and a `timeoutEvalSeconds`. A policy with `failClosedWhen` has two, which share its writes between them.
*/}}
{{- define "plimsoll.webhooks" -}}
{{- $policies := include "plimsoll.policies" . | fromJson -}}
{{- $webhooks := list -}}
{{- range $runsLast := list false true -}}
{{- range $name, $policy := $policies -}}
  {{- if eq $policy.runsLast $runsLast -}}
    {{- $_ := set $policy "id" $name -}}
    {{- with $policy.failClosedWhen -}}
      {{- $open := deepCopy $policy -}}
      {{- $_ = set $open.matchConditions "fails-open" (printf "!(%s\n)" .) -}}
      {{- /* Each such write waits this long for a server that hangs. An evaluation that ran out first would deny. */ -}}
      {{- $_ = mergeOverwrite $open (dict "id" (printf "%s-open" $name) "failurePolicy" "Ignore" "timeoutSeconds" 4 "timeoutEvalSeconds" 4) -}}
      {{- $_ = set $policy.matchConditions "fails-closed" . -}}
      {{- $webhooks = concat $webhooks (list $policy $open) -}}
    {{- else -}}
      {{- $webhooks = append $webhooks $policy -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
{{- toJson $webhooks -}}
{{- end -}}

{{/* The namespaces that no policy sees, as a JSON list. */}}
{{- define "plimsoll.excludedNamespaces" -}}
{{- append .Values.excludedNamespaces (include "plimsoll.serverNamespace" .) | uniq | toJson -}}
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
timeoutSeconds: {{ $policy.timeoutSeconds }}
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
      {{- /* A Namespace's own Work has no binding. */}}
      {{- with $policy.namespaces }} && (name in {{ toJson . }} || request.resource.resource == 'works'
      && object.spec.?workload.?manifests.orValue([]).exists(it, it.kind == 'Namespace' && it.metadata.name in {{ toJson . }}))
      {{- end }})
  {{- range $name, $expression := $policy.matchConditions }}
  - name: {{ $name }}
    expression: {{ $expression | quote }}
  {{- end }}
{{- end -}}

{{/* How a policy is run: the fields that policies.yml and a ClusterAdmissionPolicy share. */}}
{{- define "plimsoll.evaluation" -}}
{{- $policy := . -}}
module: {{ $policy.module | quote }}
settings: {{ toJson $policy.settings }}
timeoutEvalSeconds: {{ $policy.timeoutEvalSeconds }}
contextAwareResources:
  {{- range $policy.lookups }}
  - {{ pick . "apiVersion" "kind" | toJson }}
  {{- else }} []
  {{- end }}
{{- end -}}
