{{/* Refuses the values of 0.2.0 that are gone, each with its upgrade step. */}}
{{- define "plimsoll.refuseOldValues" -}}
{{- if or (hasKey .Values "sweeps") (not .Values.sweeper) -}}
  {{- fail "sweeps: the CronJobs have become Deployments of the image <registry>/plimsoll. Remove `sweeps`, and size them with `sweeper.resources`. In place of --reuse-values, use --reset-then-reuse-values" -}}
{{- end -}}
{{- range $name, $chosen := .Values.policies -}}
  {{- $sweep := $chosen.sweep | default dict -}}
  {{- if hasKey $sweep "schedule" -}}
    {{- fail (printf "policies.%s.sweep.schedule: sweeps now follow changes within seconds. Remove it; `sweep.settleSeconds` slows shard moves" $name) -}}
  {{- end -}}
  {{- range $sweep.extraTargets -}}
    {{- if or (hasKey . "where") (hasKey . "claimedHpaTarget") -}}
      {{- fail (printf "policies.%s.sweep.extraTargets: the policy itself now picks the objects. Remove `where` and `claimedHpaTarget`, and keep `resource: %s`; `labelled` can narrow it" $name .resource) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
