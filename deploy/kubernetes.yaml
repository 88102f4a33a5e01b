# One run as a DaskJob of the Dask operator. docs/deployment.md makes the two secrets.
# TLS admits only the holders of the key, also where the network does not enforce policies.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cgtatlas
spec:
  podSelector:
    matchLabels:
      dask.org/cluster-name: cgtatlas
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              dask.org/cluster-name: cgtatlas
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cgtatlas
data:
  DASK_DISTRIBUTED__COMM__REQUIRE_ENCRYPTION: "True"
  DASK_DISTRIBUTED__COMM__TLS__CA_FILE: /tls/tls.crt
  DASK_DISTRIBUTED__COMM__TLS__SCHEDULER__CERT: /tls/tls.crt
  DASK_DISTRIBUTED__COMM__TLS__SCHEDULER__KEY: /tls/tls.key
  DASK_DISTRIBUTED__COMM__TLS__WORKER__CERT: /tls/tls.crt
  DASK_DISTRIBUTED__COMM__TLS__WORKER__KEY: /tls/tls.key
  DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT: /tls/tls.crt
  DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY: /tls/tls.key
  # Dask's HTTP pages show logs and tasks to anyone, even where the cluster speaks TLS.
  DASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES: "[]"
  DASK_DISTRIBUTED__WORKER__HTTP__ROUTES: "[]"
---
apiVersion: kubernetes.dask.org/v1
kind: DaskJob
metadata:
  name: cgtatlas
spec:
  job:
    spec:
      # The operator ends the cluster when this pod ends. A new job carries on from the store.
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext: &user
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      volumes: &volumes
        - name: tls
          secret: {secretName: cgtatlas-tls, defaultMode: 0440}
      initContainers:
        - name: await-scheduler
          image: &image registry.example/cgtatlas:0.1.0
          command: [bash, -c, "until : </dev/tcp/cgtatlas-scheduler/8786; do sleep 2; done"]
          securityContext: &unprivileged
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      containers:
        - name: driver
          image: *image
          command: [cgtatlas, run, --scheduler=tls://cgtatlas-scheduler:8786, --profile=deep]
          envFrom: &tls-and-store
            - configMapRef: {name: cgtatlas}
            - secretRef: {name: cgtatlas-store}
          volumeMounts: &mounts
            - {name: tls, mountPath: /tls, readOnly: true}
          securityContext: *unprivileged
          resources:
            requests: {cpu: "1", memory: 2Gi}
  cluster:
    spec:
      scheduler:
        spec:
          automountServiceAccountToken: false
          securityContext: *user
          volumes: *volumes
          containers:
            - name: scheduler
              image: *image
              command:
                - dask
                - scheduler
                - --host=tls://0.0.0.0:8786
                - --no-dashboard
                - --dashboard-address=127.0.0.1:0
              ports:
                - {name: tcp-comm, containerPort: 8786, protocol: TCP}
              envFrom:
                - configMapRef: {name: cgtatlas}
              volumeMounts: *mounts
              securityContext: *unprivileged
              resources:
                requests: {cpu: "1", memory: 2Gi}
        service:
          type: ClusterIP
          selector:
            dask.org/cluster-name: cgtatlas
            dask.org/component: scheduler
          ports:
            - {name: tcp-comm, port: 8786, targetPort: tcp-comm, protocol: TCP}
      worker:
        # Few large pods: the processes of one pod share one copy of each input.
        replicas: 4
        spec:
          automountServiceAccountToken: false
          securityContext: *user
          volumes: *volumes
          containers:
            - name: worker
              image: *image
              command:
                - dask
                - worker
                - tls://cgtatlas-scheduler:8786
                - --nworkers=4
                - --nthreads=1
                - --no-dashboard
                - --dashboard-address=127.0.0.1:0
              envFrom: *tls-and-store
              volumeMounts: *mounts
              securityContext: *unprivileged
              resources:
                requests: {cpu: "4", memory: 8Gi, ephemeral-storage: 10Gi}
                # Dask allows each process the memory limit over the CPU limit. Without a CPU
                # limit it would divide by all the node's cores.
                limits: {cpu: "4", memory: 8Gi}
