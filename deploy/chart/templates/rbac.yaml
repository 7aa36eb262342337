{{- /* On Karmada these are on another API server, so the install steps apply them. */}}
{{- if and (include "plimsoll.isInUse" .) (ne .Values.setup "karmada") }}
{{- include "plimsoll.access" . }}
{{- end }}
