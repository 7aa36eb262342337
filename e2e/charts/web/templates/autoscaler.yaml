{{- with .Values.autoscaler }}
apiVersion: {{ eq . "ScaledObject" | ternary "keda.sh/v1alpha1" "autoscaling/v2" }}
kind: {{ . }}
metadata:
  name: {{ $.Release.Name }}{{ $.Values.autoscalerSuffix }}
  labels: { app: {{ $.Release.Name }} }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: {{ $.Values.kind }}, name: {{ $.Release.Name }} }
  {{ eq . "ScaledObject" | ternary "maxReplicaCount" "maxReplicas" }}: 10
{{- end }}
