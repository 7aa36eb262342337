# What each kind of the table costs. The prices are model-labelled, from each operator's source.
# `price` is the whole price, less the object's own count and `count/pods`, which equals `pods`.
anchors:
  - &one {spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 1, memory: 1Gi}}}]}}
  - &two {spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}
  - &claims [{metadata: {name: data}, spec: {resources: {requests: {storage: 5Gi}}}}]
  - &roles {Master: {template: *two}, Worker: {replicas: 3, template: *one}}
  - &ray
    headGroupSpec: {template: *two}
    workerGroupSpecs: [{replicas: 3, maxReplicas: 10, template: *one}]
  - &spark {type: Scala, driver: {cores: 1, coreLimit: 1, memory: 512m}, executor: {instances: 2, cores: 2, coreLimit: 2, memory: 8g}}
  - &flink
    jobManager: {resource: {cpu: 0.5, memory: 1024m}}
    taskManager: {resource: {cpu: 2, memory: 2Gi}}
    job: {parallelism: 5}
    flinkConfiguration: {taskmanager.numberOfTaskSlots: "2"}
  - &succeeded {conditions: [{type: Running, status: "False"}, {type: Succeeded, status: "True"}]}

# `size: N` stands for N cpu and N Gi of memory, both requested and as limits.
cases:
  - name: a Pod is one pod
    kind: Pod
    spec: {containers: [{resources: {limits: {cpu: 1, memory: 1Gi}}}]}
    size: 1
    price: {pods: 1}
  - name: a Pod that has succeeded is only counted
    kind: Pod
    spec: {containers: [{resources: {limits: {cpu: 1}}}]}
    status: {phase: Succeeded}
  - name: a Service of type LoadBalancer takes a node port for each port
    kind: Service
    spec: {type: LoadBalancer, selector: {app: web}, ports: [{port: 80}, {port: 443}]}
    price: {services.loadbalancers: 1, services.nodeports: 2, count/endpoints: 1, count/endpointslices.discovery.k8s.io: 1}
  - name: a load balancer that allocates no node ports takes those that it names
    kind: Service
    spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{port: 80, nodePort: 30080}, {port: 443}]}
    price: {services.loadbalancers: 1, services.nodeports: 1}
  - name: a claim counts in its storage class too
    kind: PersistentVolumeClaim
    spec: {storageClassName: fast, resources: {requests: {storage: 5Gi}}}
    price:
      requests.storage: 5Gi
      fast.storageclass.storage.k8s.io/requests.storage: 5Gi
      fast.storageclass.storage.k8s.io/persistentvolumeclaims: 1
  - name: a ResourceClaim counts its devices, and the largest of its alternatives
    kind: ResourceClaim.resource.k8s.io
    spec: {devices: {requests: [{exactly: {deviceClassName: gpu}}, {firstAvailable: [{deviceClassName: gpu, count: 4}, {deviceClassName: gpu, count: 2}]}]}}
    price: {gpu.deviceclass.resource.k8s.io/devices: 5}
  - name: a ReplicationController without a count has one replica
    kind: ReplicationController
    spec: {template: *one}
    size: 1
    price: {pods: 1}
  - name: a Deployment has its replicas and a ReplicaSet
    kind: Deployment.apps
    spec: {replicas: 3, template: *one}
    size: 3
    price: {pods: 3, count/replicasets.apps: 1}
  - name: an autoscaler's ceiling raises the count
    kind: ReplicaSet.apps
    spec: {replicas: 3, template: *one}
    ceiling: 8
    size: 8
    price: {pods: 8}
  - name: an autoscaler's ceiling never lowers the count
    kind: ReplicaSet.apps
    spec: {replicas: 3, template: *one}
    ceiling: 2
    size: 3
    price: {pods: 3}
  - name: a StatefulSet has a claim for each replica, up to its ceiling
    kind: StatefulSet.apps
    spec: {replicas: 1, template: *one, volumeClaimTemplates: *claims}
    ceiling: 3
    size: 3
    price: {pods: 3, persistentvolumeclaims: 3, requests.storage: 15Gi, count/controllerrevisions.apps: 1}
  - name: a DaemonSet counts every node until its member has observed it
    kind: DaemonSet.apps
    spec: {template: *one}
    status: {desiredNumberScheduled: 0}
    size: 7
    price: {pods: 7, count/controllerrevisions.apps: 1}
  - name: a DaemonSet that matches no node has no pods
    kind: DaemonSet.apps
    spec: {template: *one}
    status: {desiredNumberScheduled: 0, observedGeneration: 1}
    price: {count/controllerrevisions.apps: 1}
  - name: a Job runs no more pods than it has completions
    kind: Job.batch
    spec: {parallelism: 5, completions: 2, template: *one}
    status: {conditions: [{type: Complete, status: "False"}]}
    size: 2
    price: {pods: 2}
  - name: a Job without parallelism runs one pod at a time
    kind: Job.batch
    spec: {completions: 9, template: *one}
    size: 1
    price: {pods: 1}
  - name: a suspended Job has no pods
    kind: Job.batch
    spec: {suspend: true, template: *one}
  - name: a failed Job has no pods
    kind: Job.batch
    spec: {template: *one}
    status: {conditions: [{type: Failed, status: "True"}]}
  - name: a CronJob costs one run
    kind: CronJob.batch
    spec: {suspend: false, jobTemplate: {spec: {parallelism: 4, template: *one}}}
    size: 4
    price: {pods: 4, count/jobs.batch: 1}
  - name: a suspended CronJob has no run
    kind: CronJob.batch
    spec: {suspend: true, jobTemplate: {spec: {template: *one}}}
  - name: a Rollout has its replicas
    kind: Rollout.argoproj.io
    spec: {replicas: 4, template: *one}
    size: 4
    price: {pods: 4, count/replicasets.apps: 1}
  - name: a Rollout that borrows its template states nothing
    kind: Rollout.argoproj.io
    spec: {replicas: 4, workloadRef: {kind: Deployment, name: web}}
    price: {pods: 4, count/replicasets.apps: 1, unstated.cpu: 4, unstated.memory: 4, unstated.limits.cpu: 4, unstated.limits.memory: 4}
  - name: a Workflow runs its dearest step as often as its parallelism allows
    kind: Workflow.argoproj.io
    spec:
      parallelism: 3
      templates:
        - {name: main, steps: []}
        - {container: {resources: {limits: {cpu: 1, memory: 2Gi}}}}
        - {script: {resources: {limits: {cpu: 2, memory: 1Gi}}}}
    size: 6
    price: {pods: 3}
  - name: a CloneSet has a claim for each replica
    kind: CloneSet.apps.kruise.io
    spec: {replicas: 2, template: *one, volumeClaimTemplates: *claims}
    size: 2
    price: {pods: 2, persistentvolumeclaims: 2, requests.storage: 10Gi, count/controllerrevisions.apps: 1}
  - name: a Kruise StatefulSet has its replicas
    kind: StatefulSet.apps.kruise.io
    spec: {replicas: 2, template: *one}
    size: 2
    price: {pods: 2, count/controllerrevisions.apps: 1}
  - name: a Kruise DaemonSet counts what its member desires
    kind: DaemonSet.apps.kruise.io
    spec: {template: *one}
    status: {desiredNumberScheduled: 2}
    size: 2
    price: {pods: 2, count/controllerrevisions.apps: 1}
  - name: a UnitedDeployment without a count has those of its subsets
    kind: UnitedDeployment.apps.kruise.io
    spec:
      template: {statefulSetTemplate: {spec: {replicas: 9, template: *one, volumeClaimTemplates: *claims}}}
      topology: {subsets: [{replicas: 1}, {replicas: 2}]}
    size: 3
    price: {pods: 3, persistentvolumeclaims: 3, requests.storage: 15Gi}
  - name: a BroadcastJob runs on no more nodes than its parallelism
    kind: BroadcastJob.apps.kruise.io
    spec: {parallelism: 2, template: *one}
    size: 2
    price: {pods: 2}
  - name: an AdvancedCronJob costs one run of its BroadcastJob
    kind: AdvancedCronJob.apps.kruise.io
    spec: {template: {broadcastJobTemplate: {spec: {parallelism: 50%, template: *one}}}}
    size: 7
    price: {pods: 7, count/broadcastjobs.apps.kruise.io: 1}
  - name: an elastic PyTorchJob counts its most workers
    kind: PyTorchJob.kubeflow.org
    spec: {pytorchReplicaSpecs: *roles, elasticPolicy: {maxReplicas: 6}}
    size: 8
    price: {pods: 7, services: 4}
  - name: a PyTorchJob that Kueue has suspended has no pods
    kind: PyTorchJob.kubeflow.org
    spec: {pytorchReplicaSpecs: *roles, runPolicy: {suspend: true}}
  - name: a PyTorchJob that has succeeded has no pods
    kind: PyTorchJob.kubeflow.org
    spec: {pytorchReplicaSpecs: *roles}
    status: *succeeded
  - {name: a TFJob has the pods of each role, kind: TFJob.kubeflow.org, spec: {tfReplicaSpecs: *roles}, size: 5, price: {pods: 4, services: 4}}
  - {name: an XGBoostJob has the pods of each role, kind: XGBoostJob.kubeflow.org, spec: {xgbReplicaSpecs: *roles}, size: 5, price: {pods: 4, services: 4}}
  - {name: a PaddleJob has the pods of each role, kind: PaddleJob.kubeflow.org, spec: {paddleReplicaSpecs: *roles}, size: 5, price: {pods: 4, services: 4}}
  - {name: a JAXJob's ceiling applies to its workers, kind: JAXJob.kubeflow.org, spec: {jaxReplicaSpecs: *roles}, ceiling: 4, size: 6, price: {pods: 5, services: 5}}
  - {name: an MPIJob has the pods of each role, kind: MPIJob.kubeflow.org, spec: {mpiReplicaSpecs: *roles}, size: 5, price: {pods: 4}}
  - name: a Notebook is one pod
    kind: Notebook.kubeflow.org
    spec: {template: *two}
    size: 2
    price: {pods: 1, services: 1, count/statefulsets.apps: 1}
  - name: a TrainJob has a pod for each of its nodes
    kind: TrainJob.trainer.kubeflow.org
    spec: {trainer: {numNodes: 2, resourcesPerNode: {limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}}
    size: 2
    price: {pods: 2, nvidia.com/gpu: 16}
  - name: a Volcano Job has the pods of each task, and the claims that it describes
    kind: Job.batch.volcano.sh
    spec:
      tasks: [{replicas: 1, template: *two}, {replicas: 3, template: *one}]
      volumes: [{volumeClaimName: old}, {volumeClaim: {resources: {requests: {storage: 1Gi}}}}]
    size: 5
    price: {pods: 4, persistentvolumeclaims: 1, requests.storage: 1Gi}
  - name: a completed Volcano Job has no pods
    kind: Job.batch.volcano.sh
    spec: {tasks: [{replicas: 1, template: *two}]}
    status: {state: {phase: Completed}}
  - name: a RayCluster keeps each group within its bounds, on all its hosts
    kind: RayCluster.ray.io
    spec:
      headGroupSpec: {template: *two}
      workerGroupSpecs:
        - {replicas: 9, maxReplicas: 2, numOfHosts: 2, template: *one}
        - {minReplicas: 1, maxReplicas: 5, template: *one}
        - {replicas: 9, suspend: true, template: *one}
    size: 7
    price: {pods: 6, services: 1}
  - name: a RayCluster that scales itself counts its maximum and its autoscaler
    kind: RayCluster.ray.io
    spec: {<<: *ray, enableInTreeAutoscaling: true}
    size: 12.5
    price: {pods: 11, services: 1}
  - name: a RayJob has its cluster and a submitter
    kind: RayJob.ray.io
    spec: {rayClusterSpec: *ray}
    size: 5
    price: {pods: 5, cpu: 500m, memory: 200Mi, limits.cpu: 1, limits.memory: 1Gi, services: 1, count/jobs.batch: 1, count/rayclusters.ray.io: 1}
  - name: a finished RayJob keeps its cluster by default
    kind: RayJob.ray.io
    spec: {rayClusterSpec: *ray, submissionMode: HTTPMode}
    status: {jobDeploymentStatus: Complete}
    size: 5
    price: {pods: 4, services: 1, count/rayclusters.ray.io: 1}
  - name: a finished RayJob that shuts down has no pods
    kind: RayJob.ray.io
    spec: {rayClusterSpec: *ray, shutdownAfterJobFinishes: true}
    status: {jobDeploymentStatus: Complete}
  - name: a RayService has its cluster
    kind: RayService.ray.io
    spec: {rayClusterConfig: *ray}
    size: 5
    price: {pods: 4, services: 3, count/rayclusters.ray.io: 1}
  - name: Spark adds a tenth to the heap, and at least 384Mi
    kind: SparkApplication.sparkoperator.k8s.io
    spec: *spark
    price: {pods: 3, cpu: 5, limits.cpu: 5, memory: 18918Mi, limits.memory: 18918Mi, services: 1}
  - name: Spark's dynamic allocation counts at its maximum, with sizes from sparkConf
    kind: SparkApplication.sparkoperator.k8s.io
    spec:
      type: Python
      driver: {coreRequest: 500m, memoryOverhead: "1024"}
      executor: {gpu: {name: nvidia.com/gpu, quantity: 1}}
      dynamicAllocation: {enabled: true, maxExecutors: 4}
      sparkConf: {spark.executor.cores: "3", spark.executor.memory: 5g, spark.executor.pyspark.memory: 1g}
    price: {pods: 5, cpu: 12.5, memory: 34Gi, limits.memory: 34Gi, unstated.limits.cpu: 5, nvidia.com/gpu: 4, services: 1}
  - name: a completed SparkApplication has no pods
    kind: SparkApplication.sparkoperator.k8s.io
    spec: *spark
    status: {applicationState: {state: COMPLETED}}
  - name: a ScheduledSparkApplication costs one run
    kind: ScheduledSparkApplication.sparkoperator.k8s.io
    spec: {template: *spark}
    price: {pods: 3, cpu: 5, limits.cpu: 5, memory: 18918Mi, limits.memory: 18918Mi, services: 1, count/sparkapplications.sparkoperator.k8s.io: 1}
  - name: Flink has as many task managers as its parallelism needs
    kind: FlinkDeployment.flink.apache.org
    spec: *flink
    price: {pods: 4, cpu: 6.5, limits.cpu: 6.5, memory: 7Gi, limits.memory: 7Gi, services: 1, count/deployments.apps: 1}
  - name: Flink's autoscaler counts at its maximum, with nested options, limit factors and sidecars
    kind: FlinkDeployment.flink.apache.org
    spec:
      <<: *flink
      podTemplate: {spec: {containers: [{name: flink-main-container}, {name: logs, resources: {limits: {cpu: 1, memory: 1Gi}}}]}}
      flinkConfiguration:
        taskmanager: {numberOfTaskSlots: 4}
        job.autoscaler: {enabled: true, vertex.max-parallelism: 16}
        kubernetes.taskmanager.cpu.limit-factor: "1.5"
    size: 5
    price: {pods: 5, cpu: 8.5, limits.cpu: 12.5, memory: 9Gi, limits.memory: 9Gi, services: 1, count/deployments.apps: 1}
  - name: a Flink job that has stopped for an upgrade keeps its pods
    kind: FlinkDeployment.flink.apache.org
    spec: *flink
    status: {jobStatus: {state: FINISHED}, reconciliationStatus: {state: UPGRADING}}
    price: {pods: 4, cpu: 6.5, limits.cpu: 6.5, memory: 7Gi, limits.memory: 7Gi, services: 1, count/deployments.apps: 1}
  - name: a finished Flink job has no pods
    kind: FlinkDeployment.flink.apache.org
    spec: *flink
    status: {jobStatus: {state: FINISHED}, reconciliationStatus: {state: DEPLOYED}}
  - name: a suspended Flink job has no pods
    kind: FlinkDeployment.flink.apache.org
    spec: {<<: *flink, job: {state: suspended}}
  - name: a JobSet has the pods of each copy of each Job
    kind: JobSet.jobset.x-k8s.io
    spec: {replicatedJobs: [{template: {spec: {template: *two}}}, {replicas: 2, template: {spec: {parallelism: 3, template: *one}}}]}
    size: 8
    price: {pods: 7, services: 1, count/jobs.batch: 3}
  - name: a LeaderWorkerSet's size includes its leader
    kind: LeaderWorkerSet.leaderworkerset.x-k8s.io
    spec: {replicas: 2, leaderWorkerTemplate: {size: 4, leaderTemplate: *two, workerTemplate: *one}}
    size: 10
    price: {pods: 8, services: 1}
  - name: a leader without a template is like its workers
    kind: LeaderWorkerSet.leaderworkerset.x-k8s.io
    spec: {replicas: 2, leaderWorkerTemplate: {workerTemplate: *one}}
    size: 2
    price: {pods: 2, services: 1}
  - name: a ScaledJob counts its most Jobs, 100 by default
    kind: ScaledJob.keda.sh
    spec: {jobTargetRef: {template: *one}}
    size: 100
    price: {pods: 100, count/jobs.batch: 100}

  - name: an unknown kind has each pod template times its nearest replicas
    kind: Farm.example.test
    spec: {replicas: 2, manager: {template: *two}, pools: [{replicas: 3, template: *one}, {replicas: 0, template: *two}]}
    size: 7
    price: {pods: 5}
  - name: an unknown kind's ceiling applies to spec.replicas
    kind: Farm.example.test
    spec: {template: *one}
    ceiling: 4
    size: 4
    price: {pods: 4}
  - name: a placeholder in an unknown kind is unstated, and a negative count frees nothing
    kind: Farm.example.test
    spec:
      a: {replicas: many, containers: [{image: app, resources: {limits: {cpu: $(params.cpu), memory: 1Gi}}}]}
      b: {replicas: -5, template: *one}
    price: {pods: 1, memory: 1Gi, limits.memory: 1Gi, unstated.cpu: 1, unstated.limits.cpu: 1}
  - name: a pattern that matches containers is no pod
    kind: Policy.kyverno.io
    spec: {pattern: {spec: {containers: [{image: "*:*"}, {resources: {limits: {memory: "?*"}}}]}}}
  - name: a PodTemplate runs nothing
    kind: PodTemplate
    spec: {template: *one}
  - name: a custom kind under k8s.io is searched too
    kind: SparkConnect.sparkoperator.k8s.io
    spec: {server: {template: *one}}
    size: 1
    price: {pods: 1}
