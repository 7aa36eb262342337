# Written by `make generate`. Do not edit.
name: federated-quota
displayName: Federated quota
description: Holds a Karmada namespace to its FederatedResourceQuotas
version: "0.3.0"
createdAt: "2027-01-04T19:37:13Z"
license: Apache-2.0
keywords:
- karmada
- multi-cluster
- quota
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: policy.karmada.io/v1alpha1
      kind: FederatedResourceQuota
    - apiVersion: policy.karmada.io/v1alpha1
      kind: OverridePolicy
    - apiVersion: policy.karmada.io/v1alpha1
      kind: ClusterOverridePolicy
    - apiVersion: policy.karmada.io/v1alpha1
      kind: PropagationPolicy
    - apiVersion: policy.karmada.io/v1alpha1
      kind: ClusterPropagationPolicy
    - apiVersion: work.karmada.io/v1alpha2
      kind: ResourceBinding
    - apiVersion: work.karmada.io/v1alpha1
      kind: Work
    - apiVersion: cluster.karmada.io/v1alpha1
      kind: Cluster
    - apiVersion: autoscaling.karmada.io/v1alpha1
      kind: FederatedHPA
    - apiVersion: autoscaling.karmada.io/v1alpha1
      kind: CronFederatedHPA
    - apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
    - apiVersion: v1
      kind: LimitRange
    - apiVersion: v1
      kind: PersistentVolumeClaim
    - apiVersion: v1
      kind: Pod
    - apiVersion: v1
      kind: ReplicationController
    - apiVersion: v1
      kind: Service
    - apiVersion: apps/v1
      kind: DaemonSet
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: apps/v1
      kind: ReplicaSet
    - apiVersion: apps/v1
      kind: StatefulSet
    - apiVersion: batch/v1
      kind: CronJob
    - apiVersion: batch/v1
      kind: Job
    - apiVersion: apps.kruise.io/v1alpha1
      kind: AdvancedCronJob
    - apiVersion: apps.kruise.io/v1alpha1
      kind: BroadcastJob
    - apiVersion: apps.kruise.io/v1alpha1
      kind: CloneSet
    - apiVersion: apps.kruise.io/v1alpha1
      kind: DaemonSet
    - apiVersion: apps.kruise.io/v1alpha1
      kind: UnitedDeployment
    - apiVersion: apps.kruise.io/v1beta1
      kind: StatefulSet
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
    - apiVersion: argoproj.io/v1alpha1
      kind: Workflow
    - apiVersion: batch.volcano.sh/v1alpha1
      kind: Job
    - apiVersion: flink.apache.org/v1beta1
      kind: FlinkDeployment
    - apiVersion: jobset.x-k8s.io/v1alpha2
      kind: JobSet
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
    - apiVersion: kubeflow.org/v1
      kind: JAXJob
    - apiVersion: kubeflow.org/v1
      kind: Notebook
    - apiVersion: kubeflow.org/v1
      kind: PaddleJob
    - apiVersion: kubeflow.org/v1
      kind: PyTorchJob
    - apiVersion: kubeflow.org/v1
      kind: TFJob
    - apiVersion: kubeflow.org/v1
      kind: XGBoostJob
    - apiVersion: kubeflow.org/v2beta1
      kind: MPIJob
    - apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
    - apiVersion: ray.io/v1
      kind: RayCluster
    - apiVersion: ray.io/v1
      kind: RayJob
    - apiVersion: ray.io/v1
      kind: RayService
    - apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
    - apiVersion: sparkoperator.k8s.io/v1beta2
      kind: ScheduledSparkApplication
    - apiVersion: sparkoperator.k8s.io/v1beta2
      kind: SparkApplication
    - apiVersion: trainer.kubeflow.org/v1alpha1
      kind: TrainJob
  kubewarden/mutation: "true"
  kubewarden/resources: >-
    ResourceBinding, Work, FederatedResourceQuota, OverridePolicy, Deployment,
    StatefulSet, DaemonSet, Job, CronJob, HorizontalPodAutoscaler
  kubewarden/rules: |
    - apiGroups:
      - work.karmada.io
      apiVersions:
      - v1alpha2
      resources:
      - resourcebindings
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - work.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - works
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - policy.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - federatedresourcequotas
      - overridepolicies
      - clusteroverridepolicies
      - propagationpolicies
      - clusterpropagationpolicies
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - policy.karmada.io
      apiVersions:
      - v1alpha1
      resources:
      - federatedresourcequotas/status
      operations:
      - UPDATE
    - apiGroups:
      - autoscaling
      apiVersions:
      - v1
      - v2
      resources:
      - horizontalpodautoscalers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - keda.sh
      apiVersions:
      - v1alpha1
      resources:
      - scaledobjects
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ""
      apiVersions:
      - v1
      resources:
      - limitranges
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ""
      apiVersions:
      - v1
      resources:
      - persistentvolumeclaims
      - pods
      - replicationcontrollers
      - replicationcontrollers/scale
      - services
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps
      apiVersions:
      - v1
      resources:
      - daemonsets
      - deployments
      - deployments/scale
      - replicasets
      - replicasets/scale
      - statefulsets
      - statefulsets/scale
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - batch
      apiVersions:
      - v1
      resources:
      - cronjobs
      - jobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - v1alpha1
      resources:
      - advancedcronjobs
      - broadcastjobs
      - clonesets
      - clonesets/scale
      - daemonsets
      - uniteddeployments
      - uniteddeployments/scale
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps.kruise.io
      apiVersions:
      - v1beta1
      resources:
      - statefulsets
      - statefulsets/scale
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - argoproj.io
      apiVersions:
      - v1alpha1
      resources:
      - rollouts
      - rollouts/scale
      - workflows
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - batch.volcano.sh
      apiVersions:
      - v1alpha1
      resources:
      - jobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - flink.apache.org
      apiVersions:
      - v1beta1
      resources:
      - flinkdeployments
      - flinkdeployments/scale
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - jobset.x-k8s.io
      apiVersions:
      - v1alpha2
      resources:
      - jobsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - keda.sh
      apiVersions:
      - v1alpha1
      resources:
      - scaledjobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubeflow.org
      apiVersions:
      - v1
      resources:
      - jaxjobs
      - jaxjobs/scale
      - notebooks
      - paddlejobs
      - paddlejobs/scale
      - pytorchjobs
      - pytorchjobs/scale
      - tfjobs
      - xgboostjobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - kubeflow.org
      apiVersions:
      - v2beta1
      resources:
      - mpijobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - leaderworkerset.x-k8s.io
      apiVersions:
      - v1
      resources:
      - leaderworkersets
      - leaderworkersets/scale
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - ray.io
      apiVersions:
      - v1
      resources:
      - rayclusters
      - rayjobs
      - rayservices
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - resource.k8s.io
      apiVersions:
      - v1
      resources:
      - resourceclaims
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - sparkoperator.k8s.io
      apiVersions:
      - v1beta2
      resources:
      - scheduledsparkapplications
      - sparkapplications
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - trainer.kubeflow.org
      apiVersions:
      - v1alpha1
      resources:
      - trainjobs
      operations:
      - CREATE
      - UPDATE
