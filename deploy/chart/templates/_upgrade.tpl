{{/* Refuses the values of 0.2.0 that are gone, each with its upgrade step. */}}
{{- define "plimsoll.refuseOldValues" -}}
{{- if has .Values.setup (list "karmada-host" "karmada-apiserver") -}}
  {{- fail (printf "setup: %s is gone, as one release on the host cluster now does the work of both. Upgrade the karmada-host release with --reset-then-reuse-values --set setup=karmada --set karmada.kubeconfigSecret=<Secret>, and only then uninstall the karmada-apiserver release (CHANGELOG.md)" .Values.setup) -}}
{{- end -}}
{{- if or (hasKey .Values "sweeps") (not .Values.sweeper) -}}
  {{- fail "sweeps: the CronJobs have become Deployments of the image <registry>/plimsoll. Remove `sweeps`, and size them with `sweeper.resources`. In place of --reuse-values, use --reset-then-reuse-values" -}}
{{- end -}}
{{- if and (eq .Values.setup "kubewarden") (pick .Values.kubewarden "policyServer" "serviceAccount") -}}
  {{- fail "kubewarden: the chart now brings its own PolicyServer and account. Remove `policyServer` and `serviceAccount`, and give Kubewarden's namespace as `kubewarden.namespace`. Install under another release name, and then uninstall the old release (CHANGELOG.md)" -}}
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

{{/*
Refuses to upgrade a release whose policies are on a shared PolicyServer, before Helm records a revision that it would
then uninstall in their place. Argo CD renders without `lookup`, so the step `prepare` checks again.
*/}}
{{- define "plimsoll.refuseOldPolicies" -}}
{{- if .Release.IsUpgrade -}}
  {{- range (lookup "policies.kubewarden.io/v1" "ClusterAdmissionPolicy" "" "").items -}}
    {{- $isOurs := eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" .) $.Release.Name -}}
    {{- if and $isOurs (ne .spec.policyServer (include "plimsoll.policyServer" $)) -}}
      {{- fail (printf "this release's policies are on PolicyServer %s, and Kubewarden cannot move them. Install under another release name, and then uninstall this one" .spec.policyServer) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
