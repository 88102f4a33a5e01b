# A Prefect server, a Dask cluster and an S3 store on one host. See docs/deployment.md.
# The one published port is Prefect's, on loopback and behind a password.
name: cgtatlas

x-image: &image
  image: cgtatlas
  pull_policy: never
  init: true
  networks: [cluster]

x-tls: &tls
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

x-credentials: &credentials
  AWS_ACCESS_KEY_ID: cgtatlas
  AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?put S3_PASSWORD in deploy/.env}

x-store: &store
  <<: *credentials
  CGTATLAS_STORE: s3://cgtatlas/atlas
  AWS_ENDPOINT_URL: http://s3:8333
  AWS_REGION: us-east-1
  AWS_EC2_METADATA_DISABLED: "true"

services:
  s3:
    image: ${S3_IMAGE:-chrislusf/seaweedfs:4.18}
    command:
      - server
      - -dir=/data
      # The master, the filer and the volume server ask for no password, so they stay on loopback.
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      # As many volumes of 1 GB as the disk holds, each taking room only as it fills.
      - -volume.max=0
      - -master.volumeSizeLimitMB=1024
      - -master.volumePreallocate=false
      - -volume.preStopSeconds=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port=8333
      - -s3.port.iceberg=0
      - -s3.iam=false
    # Without these two, SeaweedFS would admit everyone.
    environment: *credentials
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      retries: 24
    networks: [store]
    volumes: ["s3:/data"]

  # Builds the image, and makes the cluster's key and the bucket.
  setup:
    <<: *image
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command:
      - sh
      - -ec
      - |
        python /opt/deploy/certificate.py /tls
        python -c 'import os, pyarrow.fs
        endpoint = os.environ["AWS_ENDPOINT_URL"]
        files = pyarrow.fs.S3FileSystem(endpoint_override=endpoint, allow_bucket_creation=True)
        files.create_dir("cgtatlas")'
    environment: *store
    networks: [store]
    volumes: ["tls:/tls"]
    depends_on:
      s3: {condition: service_healthy}

  prefect:
    <<: *image
    command: [prefect, server, start, --host, 0.0.0.0, --port, "4200"]
    environment:
      PREFECT_SERVER_API_AUTH_STRING: cgtatlas:${PREFECT_PASSWORD:?put PREFECT_PASSWORD in deploy/.env}
      PREFECT_SERVER_CORS_ALLOWED_ORIGINS: http://127.0.0.1:4200
      PREFECT_SERVER_UI_API_URL: /api
      PREFECT_SERVER_UI_STATIC_DIRECTORY: /tmp/prefect-ui
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 4200))"]
      interval: 5s
      retries: 36
    ports: ["127.0.0.1:4200:4200"]
    networks: [cluster, browser]
    volumes: ["prefect:/home/atlas/.prefect"]
    depends_on: &after-setup
      setup: {condition: service_completed_successfully}

  scheduler:
    <<: *image
    command:
      [dask, scheduler, --host, "tls://0.0.0.0:8786", --no-dashboard, --dashboard-address, "127.0.0.1:0"]
    environment: *tls
    volumes: ["tls:/tls:ro"]
    depends_on: *after-setup

  # One container with a process for each core, so that they share one copy of each input.
  # Dask allows each the memory of one core, so a `mem_limit` here needs `cpus` beside it.
  workers:
    <<: *image
    command:
      - dask
      - worker
      - tls://scheduler:8786
      - --nworkers=${WORKERS:-2}
      - --nthreads=1
      - --no-dashboard
      - --dashboard-address=127.0.0.1:0
    environment:
      <<: [*tls, *store]
    networks: [cluster, store]
    volumes: ["tls:/tls:ro"]
    depends_on: [scheduler]

  # Registers the deployments, and drives each run that the Prefect server hands it.
  driver:
    <<: *image
    command:
      - sh
      - -ec
      - |
        prefect work-pool create cgtatlas --type process --overwrite
        prefect --no-prompt deploy --all --prefect-file /opt/deploy/prefect.yaml
        exec prefect worker start --pool cgtatlas
    environment:
      <<: [*tls, *store]
      DASK_SCHEDULER_ADDRESS: tls://scheduler:8786
      PREFECT_API_URL: http://prefect:4200/api
      PREFECT_API_AUTH_STRING: cgtatlas:${PREFECT_PASSWORD:?put PREFECT_PASSWORD in deploy/.env}
    networks: [cluster, store]
    volumes: ["tls:/tls:ro", "work:/work"]
    depends_on:
      prefect: {condition: service_healthy}
      workers: {condition: service_started}

networks:
  cluster:
    internal: true
  # SeaweedFS opens a gRPC port beside S3's, which asks for no password and cannot be closed. So
  # only containers that have the password join this network, and the host has no address on it.
  store:
    internal: true
    driver_opts:
      com.docker.network.bridge.inhibit_ipv4: "true"
  browser: {}

volumes:
  prefect: {}
  s3: {}
  tls: {}
  work: {}
