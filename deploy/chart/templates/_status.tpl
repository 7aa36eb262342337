{{/*
The ConfigMap that tells `plimsoll status` what is intended. Takes (root, name suffix, whether it is on the API server
that the policies guard). Only there is it labelled to be found.
*/}}
{{- define "plimsoll.installation" -}}
{{- $root := index . 0 -}}
{{- $isKubewarden := eq $root.Values.setup "kubewarden" -}}
{{- $policies := dict -}}
{{- range include "plimsoll.webhooks" $root | fromJsonArray -}}
  {{- $policy := get $policies .name | default (pick . "mode" "probeNamespace") -}}
  {{- $webhook := printf "%s.policies.plimsoll" .id -}}
  {{- if $isKubewarden -}}
    {{- $webhook = printf "clusterwide-%s-%s.kubewarden.admission" $root.Release.Name (include "plimsoll.admissionPolicySuffix" .) -}}
  {{- end -}}
  {{- $_ := set $policy "webhooks" (append ($policy.webhooks | default list) $webhook) -}}
  {{- if .sweeper }}{{ $_ = set $policy "lease" (printf "%s-sweep-%s" $root.Release.Name .name) }}{{ end -}}
  {{- $_ = set $policies .name $policy -}}
{{- end -}}
{{- $installation := merge (include "plimsoll.release" $root | fromJson) (dict "setup" $root.Values.setup) -}}
{{- $_ := set $installation "policies" $policies -}}
{{- $_ = set $installation "certificateSecret" (include "plimsoll.certificateSecret" $root) -}}
{{- $_ = set $installation "certificateNamespace" (include "plimsoll.serverNamespace" $root) -}}
{{- with $root.Values.karmada.namespace }}{{ $_ = set $installation "karmadaNamespace" . }}{{ end -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "plimsoll.metadata" (list $root (index . 1) $root.Release.Namespace) | nindent 2 }}
    {{- if index . 2 }}
    app.kubernetes.io/component: status
    {{- end }}
data:
  installation.json: | {{- toPrettyJson $installation | nindent 4 }}
{{- end -}}
