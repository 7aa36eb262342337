# federated-quota's rule for a rescheduled ResourceBinding, kept only as a benchmark.
#
# It does no more than the policy does on that path, and leaves some of it out: failover, Works,
# components, projection and exact arithmetic. Each binding is visited once, and each distinct
# quantity is parsed once, inside the module: units.parse would be a call to the host.
package bench

request := input.request

namespace := request.object.metadata.namespace

others := [binding |
	some name, binding in data.kubernetes.resourcebindings[namespace]
	name != request.object.metadata.name
]

ceilings[target] := hpa.spec.maxReplicas if {
	some hpa in data.kubernetes.horizontalpodautoscalers[namespace]
	hpa.metadata.labels["propagationpolicy.karmada.io/permanent-id"]
	target := [hpa.spec.scaleTargetRef.kind, hpa.spec.scaleTargetRef.name]
}

finished(binding, cluster) if {
	binding.spec.resource.kind == "Job"
	some report in binding.status.aggregatedStatus
	report.clusterName == cluster
	some condition in report.status.conditions
	condition.type in {"Complete", "Failed"}
	condition.status == "True"
}

charge(binding) := {"replicas": replicas, "requests": binding.spec.replicaRequirements.resourceRequest} if {
	ceiling := object.get(ceilings, [[binding.spec.resource.kind, binding.spec.resource.name]], 0)
	replicas := sum([max([target.replicas, ceiling]) |
		some target in binding.spec.clusters
		not finished(binding, target.name)
	])
}

charges := [charge(binding) | some binding in others]

suffixes := {"m": 0.001, "k": 1000, "M": 1000000, "G": 1000000000, "Ki": 1024, "Mi": 1048576, "Gi": 1073741824, "Ti": 1099511627776}

quantity(text) := to_number(trim_suffix(text, suffix)) * scale if {
	some suffix, scale in suffixes
	endswith(text, suffix)
} else := to_number(text)

amounts[text] := quantity(text) if {
	some text in {text | some each in charges; some text in each.requests}
}

own(binding, resource) := each.replicas * quantity(each.requests[resource]) if each := charge(binding)

breaches contains concat(" ", [quota.metadata.name, "limits", resource, "to", limit]) if {
	some quota in data.kubernetes.federatedresourcequotas[namespace]
	some resource, limit in quota.spec.overall
	after := own(request.object, resource)
	after > own(request.oldObject, resource)
	after + sum([(each.replicas * amounts[each.requests[resource]]) | some each in charges]) > quantity(limit)
}

main := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": {"uid": request.uid, "allowed": count(breaches) == 0, "status": {"message": concat("; ", breaches)}},
}
