{{/* The file for `plimsoll install --plan`. A rollback runs the hooks of its target, and so gets that one's plan. */}}
{{- define "plimsoll.installPlan" -}}
{{- $policies := include "plimsoll.policies" . | fromJson -}}
release: {{ include "plimsoll.release" . }}
timeoutSeconds: {{ .Values.install.timeoutSeconds }}
policies:
  {{- range $name, $policy := $policies }}
  {{- /* Only a module of the image can be asked about its settings beforehand. */}}
  {{- $isOwn := not (get $.Values.policies $name).module }}
  {{ $name }}: {{ set (pick $policy "mode" "settings" "probe" "probeNamespace") "isBuiltIn" $isOwn | toJson }}
  {{- else }} {}
  {{- end }}
leases: {{ include "plimsoll.sweeperNames" . }}
jobs: {{ include "plimsoll.upgradeJobs" . }}
testPod: {{ .Release.Name }}-status
{{- if eq .Values.setup "kubewarden" }}
engine:
  kubewarden:
    namespace: {{ quote .Values.kubewarden.namespace }}
    policyServer: {{ include "plimsoll.policyServer" . | quote }}
    serverVersion: {{ include "plimsoll.serverVersion" . | quote }}
{{- else }}
engine:
  server:
    certificate: {{ include "plimsoll.certificatePlan" . }}
    webhooks: {{- include "plimsoll.webhookConfigurations" . | nindent 6 }}
{{- end }}
{{- if eq .Values.setup "karmada" }}
karmada:
  kubeconfigSecret: {{ quote .Values.karmada.kubeconfigSecret }}
  kubeconfigFolder: /etc/plimsoll/admin
  apiServerUrl: {{ .Values.karmada.apiServerURL | default nil | toJson }}
  access: {{ include "plimsoll.documents" (include "plimsoll.access" .) }}
  installation: {{ include "plimsoll.installation" (list . "installation" true) | fromYaml | toJson }}
  secrets: {{ include "plimsoll.kubeconfigSecrets" . }}
  sweepers: [{{ range $policies }}{{ if .sweeper }}{{ $.Release.Name }}-sweep-{{ .name }}, {{ end }}{{ end }}]
{{- end }}
{{- end -}}

{{- define "plimsoll.release" -}}
{{- dict "name" .Release.Name "namespace" .Release.Namespace | toJson -}}
{{- end -}}

{{/* The Jobs of an install or upgrade, as a JSON list. */}}
{{- define "plimsoll.upgradeJobs" -}}
{{- list (printf "%s-prepare" .Release.Name) (printf "%s-activate" .Release.Name) | toJson -}}
{{- end -}}

{{/* The name of every sweeper that some revision of the release may have, as a JSON list. */}}
{{- define "plimsoll.sweeperNames" -}}
{{- $names := list -}}
{{- range $name, $_ := .Files.Get "policies.yaml" | fromYaml }}{{ $names = append $names (printf "%s-sweep-%s" $.Release.Name $name) }}{{ end -}}
{{- toJson $names -}}
{{- end -}}

{{/* The Secrets with which the accounts of some revision may reach karmada-apiserver, as a JSON list. */}}
{{- define "plimsoll.kubeconfigSecrets" -}}
{{- $accounts := list (printf "%s-policy-server" .Release.Name) (printf "%s-status" .Release.Name) -}}
{{- $names := list -}}
{{- range concat $accounts (include "plimsoll.sweeperNames" . | fromJsonArray) }}{{ $names = append $names (printf "%s-kubeconfig" .) }}{{ end -}}
{{- toJson $names -}}
{{- end -}}

{{/* The account of a step, and what it may do in the cluster that it runs in. Takes (root, step). */}}
{{- define "plimsoll.stepAccess" -}}
{{- $root := index . 0 }}{{ $step := index . 1 -}}
{{- $name := $root.Release.Name }}{{ $setup := $root.Values.setup -}}
{{- $subject := dict "name" (printf "%s-%s" $name $step) "namespace" $root.Release.Namespace -}}
{{- $sweepers := include "plimsoll.sweeperNames" $root | fromJsonArray -}}
{{- $local := list }}{{ $everywhere := list }}{{ $inKubewarden := list -}}

{{- if eq $setup "kubewarden" -}}
  {{- $everywhere = list (list "policies.kubewarden.io" "clusteradmissionpolicies policyservers" "list") -}}
  {{- if has $step (list "prepare" "activate") -}}
    {{- $inKubewarden = list (list "apps" "deployments" "get list") (list "" "pods" "list") -}}
  {{- else -}}
    {{- $policies := include "plimsoll.admissionPolicyNames" $root | fromJsonArray -}}
    {{- $everywhere = append $everywhere (list "policies.kubewarden.io" "clusteradmissionpolicies" "delete" $policies) -}}
    {{- $everywhere = append $everywhere (list "policies.kubewarden.io" "policyservers" "delete" (list (include "plimsoll.policyServer" $root))) -}}
  {{- end -}}
{{- else -}}
  {{- $secrets := list (printf "%s-authority" $name) (printf "%s-certificate" $name) -}}
  {{- if eq $setup "karmada" -}}
    {{- $secrets = concat $secrets (include "plimsoll.kubeconfigSecrets" $root | fromJsonArray) -}}
  {{- else -}}
    {{- $configurations := "mutatingwebhookconfigurations validatingwebhookconfigurations" -}}
    {{- $everywhere = list
      (list "admissionregistration.k8s.io" $configurations "list")
      (list "admissionregistration.k8s.io" $configurations "create patch delete" (list (printf "%s-policies" $name)))
    -}}
  {{- end -}}
  {{- $local = list
    (list "" "secrets" "get create patch delete" $secrets)
    (list "" "secrets" "get" (list (include "plimsoll.certificateSecret" $root)))
    (list "apps" "deployments" "get patch" (prepend $sweepers $name))
    (list "" "pods" "list")
  -}}
{{- end -}}
{{- if eq $step "remove" -}}
  {{- $local = append $local (list "" "pods" "delete" (list (printf "%s-status" $name))) -}}
  {{- $local = append $local (list "batch" "jobs" "delete" (include "plimsoll.upgradeJobs" $root | fromJsonArray)) -}}
  {{- $local = append $local (list "coordination.k8s.io" "leases" "delete" $sweepers) -}}
{{- end -}}

{{- include "plimsoll.account" (list $root $step $root.Release.Namespace) -}}
{{- include "plimsoll.grantRules" (list $root $step $subject $local (list $root.Release.Namespace)) -}}
{{- include "plimsoll.grantRules" (list $root $step $subject $everywhere list) -}}
{{- include "plimsoll.grantRules" (list $root (print $step "-kubewarden") $subject $inKubewarden (list $root.Values.kubewarden.namespace)) -}}
{{- /* On Karmada the dry runs are the administrator's. */ -}}
{{- if and (eq $step "activate") (ne $setup "karmada") -}}
  {{- range include "plimsoll.policies" $root | fromJson -}}
    {{- include "plimsoll.grantProbe" (list $root (printf "activate-probe-%s" .name) $subject .) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* The annotations of a hook. Takes (events, weight). */}}
{{- define "plimsoll.hook" -}}
helm.sh/hook: {{ index . 0 }}
helm.sh/hook-weight: {{ index . 1 | quote }}
helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}
