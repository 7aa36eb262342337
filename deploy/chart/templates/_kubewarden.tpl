{{/* The PolicyServer's name. Kubewarden puts 25 characters before it in a label. */}}
{{- define "plimsoll.policyServer" -}}
{{- include "plimsoll.shortName" (list . 38) -}}
{{- end -}}

{{/* The name of a ClusterAdmissionPolicy, less the release's. Takes one of "plimsoll.webhooks". */}}
{{- define "plimsoll.admissionPolicySuffix" -}}
{{- /* Each becomes a webhook configuration, and those run in the order of their names. */ -}}
{{- if .runsLast }}z-{{ end }}{{ .id }}
{{- /* Kubewarden refuses a change from protect to monitor, so each mode has a name of its own. */ -}}
{{- if eq .mode "monitor" }}-monitor{{ end -}}
{{- end -}}

{{/* The name of every ClusterAdmissionPolicy that some revision of the release may have, as a JSON list. */}}
{{- define "plimsoll.admissionPolicyNames" -}}
{{- $names := list -}}
{{- range $policy, $facts := .Files.Get "policies.yaml" | fromYaml }}{{ range list "" "-open" "-monitor" -}}
  {{- $suffix := include "plimsoll.admissionPolicySuffix" (dict "id" (print $policy .) "runsLast" $facts.runsLast "mode" "") -}}
  {{- $names = append $names (printf "%s-%s" $.Release.Name $suffix) -}}
{{- end }}{{ end -}}
{{- toJson $names -}}
{{- end -}}

{{/* Not empty if Helm knows which kinds the cluster has. `helm template` does only when told, as by Argo CD. */}}
{{- define "plimsoll.knowsKinds" -}}
{{- if .Capabilities.APIVersions.Has "v1/Pod" }}true{{ end -}}
{{- end -}}

{{/*
Takes out of a policy's rules what the cluster does not serve: for one such resource, Kubewarden's audit reports the
whole policy as errored. Takes (root, policy).
*/}}
{{- define "plimsoll.dropUnservedRules" -}}
{{- $served := (index . 0).Capabilities.APIVersions }}{{ $policy := index . 1 -}}
{{- if include "plimsoll.knowsKinds" (index . 0) -}}
  {{- $rules := list -}}
  {{- range $rule := $policy.rules }}{{ range $group := $rule.apiGroups }}{{ range $version := $rule.apiVersions -}}
    {{- $apiVersion := list $group $version | compact | join "/" -}}
    {{- $resources := list -}}
    {{- range $resource := $rule.resources -}}
      {{- if include "plimsoll.isServed" (list $served $policy $apiVersion (splitList "/" $resource | first)) -}}
        {{- $resources = append $resources $resource -}}
      {{- end -}}
    {{- end -}}
    {{- if $resources -}}
      {{- $rules = append $rules (dict "apiGroups" (list $group) "apiVersions" (list $version) "resources" $resources "operations" $rule.operations) -}}
    {{- end -}}
  {{- end }}{{ end }}{{ end -}}
  {{- if not $rules }}{{ fail (printf "policies.%s: this cluster has none of the resources that it judges" $policy.name) }}{{ end -}}
  {{- $_ := set $policy "rules" $rules -}}
{{- end -}}
{{- end -}}

{{/* Not empty if a resource is served. Helm lists only kinds. Takes (API versions, policy, apiVersion, resource). */}}
{{- define "plimsoll.isServed" -}}
{{- $served := index . 0 }}{{ $policy := index . 1 }}{{ $apiVersion := index . 2 }}{{ $resource := index . 3 -}}
{{- if contains "*" (print $apiVersion $resource) }}true{{ end -}}
{{- range $served -}}
  {{- if and (eq (dir .) $apiVersion) (eq (include "plimsoll.plural" (base .)) $resource) }}true{{ end -}}
{{- end -}}
{{- /* A look-up also knows a plural that cannot be guessed. */ -}}
{{- range $policy.lookups -}}
  {{- if and (eq .resource $resource) ($served.Has (printf "%s/%s" $apiVersion .kind)) }}true{{ end -}}
{{- end -}}
{{- end -}}
