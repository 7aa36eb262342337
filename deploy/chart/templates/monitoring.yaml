{{- $swept := list }}
{{- range $name, $policy := include "plimsoll.policies" . | fromJson }}
  {{- if $policy.sweeper }}{{ $swept = append $swept $name }}{{ end }}
{{- end }}
{{- if $swept }}
{{- $metadata := include "plimsoll.metadata" (list . "metrics" .Release.Namespace) }}
{{- $selectable := include "plimsoll.metadata" (list . "" .Release.Namespace) | fromYaml }}
{{- $_ := set $selectable "labels" (merge (deepCopy .Values.metrics.labels) $selectable.labels) }}
{{- $labels := include "plimsoll.podLabels" (list . "sweeper") }}
apiVersion: v1
kind: Service
metadata: {{- $metadata | nindent 2 }}
spec:
  clusterIP: None
  selector: {{- $labels | nindent 4 }}
  ports:
    - { name: metrics, port: 8080, targetPort: metrics }
{{- if .Values.metrics.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{- toYaml $selectable | nindent 2 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: plimsoll
      app.kubernetes.io/instance: {{ .Release.Name | quote }}
  endpoints:
    # A report's `namespace` is the user's, not the pod's.
    - { port: metrics, honorLabels: true }
{{- end }}
{{- if .Values.metrics.alerts }}
{{- $job := printf "job=\"%s-metrics\"" .Release.Name }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- toYaml $selectable | nindent 2 }}
spec:
  groups:
    - name: plimsoll
      rules:
        - alert: PlimsollPolicyNotEnforcing
          expr: max by (policy) (plimsoll_policy_enforcing{ {{- $job -}} }) == 0
          for: 5m
          labels: { severity: critical }
          annotations:
            summary: {{ "Policy {{ $labels.policy }} is not enforcing." }}
            description: A dry run went unanswered or was refused. The log of the policy's sweeper says why.
        - alert: PlimsollSweepsFailing
          expr: sum by (policy, resource, stage) (increase(plimsoll_sweep_failures_total{ {{- $job -}} }[5m])) > 0
          for: 15m
          labels: { severity: warning }
          annotations:
            summary: {{ "The sweeper of {{ $labels.policy }} keeps failing at {{ $labels.stage }} for {{ $labels.resource }}." }}
            description: Its log names the objects and the cause.
        {{- range $swept }}
        - alert: PlimsollSweeperDown
          expr: absent(plimsoll_sweeper_leader{ {{- $job }}, policy="{{ . }}"} == 1)
          for: 5m
          labels: { severity: warning, policy: {{ . }} }
          annotations:
            summary: No replica sweeps for {{ . }}.
            description: The policy still decides on each write, but what waits for a sweep goes on waiting.
        {{- end }}
{{- end }}
{{- end }}
