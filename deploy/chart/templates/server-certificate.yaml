{{- if and (eq .Values.setup "karmada-host") (not .Values.server.tlsSecret) }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata: {{- include "plimsoll.metadata" (list . "tls" .Release.Namespace) | nindent 2 }}
data:
  {{- /* A new CA would lock karmada-apiserver out until its webhooks had it too. */}}
  {{- with lookup "v1" "Secret" .Release.Namespace (printf "%s-tls" .Release.Name) }}
  {{- toYaml .data | nindent 2 }}
  {{- else }}
  {{- $host := (include "plimsoll.serverURL" $ | urlParse).hostname }}
  {{- $addresses := regexMatch "^[0-9.]+$|:" $host | ternary (list $host) list }}
  {{- $ca := genCA "plimsoll" 3650 }}
  {{- $certificate := genSignedCert "plimsoll" $addresses (empty $addresses | ternary (list $host) list) 3650 $ca }}
  ca.crt: {{ b64enc $ca.Cert }}
  tls.crt: {{ b64enc $certificate.Cert }}
  tls.key: {{ b64enc $certificate.Key }}
  {{- end }}
{{- end }}
