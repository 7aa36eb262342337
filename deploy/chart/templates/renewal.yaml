{{- if ne .Values.setup "kubewarden" }}
{{- $plan := include "plimsoll.certificatePlan" . | fromJson }}
{{- $subject := dict "name" (printf "%s-renew" .Release.Name) "namespace" .Release.Namespace }}
{{- $metadata := include "plimsoll.metadata" (list . "renew" .Release.Namespace) }}
{{- $mounted := list $plan.secret (printf "%s-policy-server-kubeconfig" .Release.Name) }}
{{- $rules := list (list "apps" "deployments" "get patch" (list $plan.deployment)) (list "" "secrets" "get" $mounted) }}
{{- with $plan.authoritySecret }}
  {{- $rules = concat $rules (list (list "" "secrets" "get" (list .)) (list "" "secrets" "create patch" (list $plan.secret))) }}
{{- end }}
{{- include "plimsoll.account" (list . "renew" .Release.Namespace) }}
{{- include "plimsoll.grantRules" (list . "renew" $subject $rules (list .Release.Namespace)) }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- $metadata | nindent 2 }}
data:
  plan.json: | {{- dict "release" (include "plimsoll.release" . | fromJson) "certificate" $plan | toPrettyJson | nindent 4 }}
---
apiVersion: batch/v1
kind: CronJob
{{- /* A CronJob's name has at most 52 characters. */}}
metadata: {{- set (fromYaml $metadata) "name" (printf "%s-renew" (include "plimsoll.shortName" (list . 46))) | toYaml | nindent 2 }}
spec:
  schedule: "17 */6 * * *"
  concurrencyPolicy: Replace
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        metadata:
          labels: {{- include "plimsoll.podLabels" (list . "renew") | nindent 12 }}
        spec:
          {{- include "plimsoll.pod" . | nindent 10 }}
          restartPolicy: Never
          serviceAccountName: {{ $subject.name }}
          containers:
            - name: renew
              args: [install, renew, --plan=/etc/plimsoll/config/plan.json]
              {{- include "plimsoll.command" . | nindent 14 }}
              volumeMounts:
                - { name: config, mountPath: /etc/plimsoll/config, readOnly: true }
          volumes:
            - name: config
              configMap: { name: {{ $subject.name }} }
{{- end }}
