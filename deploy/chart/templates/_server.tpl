{{- define "plimsoll.serverNamespace" -}}
{{- eq .Values.setup "kubewarden" | ternary .Values.kubewarden.namespace .Release.Namespace -}}
{{- end -}}

{{/* The version in the tag of the server's image, if it has one. */}}
{{- define "plimsoll.serverVersion" -}}
{{- splitList "@" .Values.server.image | first | regexFind ":v?[0-9]+\\.[0-9]+[^:/]*$" | regexFind "[0-9]+\\.[0-9]+" -}}
{{- end -}}

{{- define "plimsoll.serverImage" -}}
{{- with include "plimsoll.serverVersion" . -}}
  {{- if semverCompare "<1.33" . -}}
    {{- fail (printf "server.image: policy-server %s would hand whole Secrets to the policies. Use 1.33 or later" .) -}}
  {{- end -}}
{{- end -}}
{{- .Values.server.image -}}
{{- end -}}

{{/* The server's environment, in the chart's Deployment or in a PolicyServer. */}}
{{- define "plimsoll.serverEnv" -}}
- { name: KUBEWARDEN_WORKERS, value: {{ quote .Values.server.workers }} }
- { name: KUBEWARDEN_LOG_FMT, value: json }
- { name: TOKIO_WORKER_THREADS, value: {{ quote .Values.server.ioThreads }} }
{{- range .Values.server.env }}
- {{ toJson . }}
{{- end }}
{{- end -}}

{{/* Where the API server reaches the server. Empty means by its Service, which karmada-apiserver cannot. */}}
{{- define "plimsoll.serverURL" -}}
{{- $url := .Values.server.url | default .Values.karmada.serverURL -}}
{{- if $url }}{{ $url }}{{ else if eq .Values.setup "karmada" }}https://{{ .Release.Name }}.{{ .Release.Namespace }}.svc:443{{ end -}}
{{- end -}}

{{- define "plimsoll.certificateSecret" -}}
{{- if eq .Values.setup "kubewarden" -}}
policy-server-{{ include "plimsoll.policyServer" . }}
{{- else -}}
{{ .Values.server.tlsSecret | default (printf "%s-certificate" .Release.Name) }}
{{- end -}}
{{- end -}}

{{/* What the install steps and the renewal need to know of the server, as JSON. */}}
{{- define "plimsoll.certificatePlan" -}}
{{- $plan := dict "deployment" .Release.Name "secret" (include "plimsoll.certificateSecret" .) -}}
{{- $hosts := list (printf "%s.%s.svc" .Release.Name .Release.Namespace) -}}
{{- with include "plimsoll.serverURL" . }}{{ $hosts = append $hosts (urlParse .).hostname }}{{ end -}}
{{- $_ := set $plan "hosts" (uniq $hosts) -}}
{{- if not .Values.server.tlsSecret -}}
  {{- $_ = set $plan "authoritySecret" (printf "%s-authority" .Release.Name) -}}
{{- else -}}
  {{- with .Values.server.caBundle | default .Values.karmada.caBundle }}{{ $_ = set $plan "caBundle" . }}{{ end -}}
{{- end -}}
{{- toJson $plan -}}
{{- end -}}

{{/* The webhooks of the chart's own server, as YAML by kind. The install steps add the CA. */}}
{{- define "plimsoll.webhookConfigurations" -}}
{{- $webhooks := include "plimsoll.webhooks" . | fromJsonArray -}}
name: {{ .Release.Name }}-policies
{{- range $kind := list "mutating" "validating" }}
{{ $kind }}:
  {{- $ofKind := list }}
  {{- range $webhooks }}{{ if eq .mutating (eq $kind "mutating") }}{{ $ofKind = append $ofKind . }}{{ end }}{{ end }}
  {{- range $policy := $ofKind }}
  - name: {{ $policy.id }}.policies.plimsoll
    admissionReviewVersions: [v1]
    clientConfig:
      {{- with include "plimsoll.serverURL" $ }}
      url: {{ . }}/validate/{{ $policy.name }}
      {{- else }}
      service: { namespace: {{ quote $.Release.Namespace }}, name: {{ $.Release.Name }}, path: /validate/{{ $policy.name }} }
      {{- end }}
    {{- include "plimsoll.match" (list $ $policy) | nindent 4 }}
  {{- else }} []
  {{- end }}
{{- end }}
{{- end -}}
