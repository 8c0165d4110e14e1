# Lakeward on Postgres and MinIO, for engines that run on this machine. See docs/start/install.md.
name: lakeward

services:
  lakeward:
    build: ..
    ports: ["127.0.0.1:8181:8181"]
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      postgres: { condition: service_healthy }
      minio: { condition: service_healthy }
    environment:
      LAKEWARD_ADMIN_TOKEN: ${LAKEWARD_ADMIN_TOKEN:?choose a long random token}
      LAKEWARD_SECRET_KEY: ${LAKEWARD_SECRET_KEY:?choose a long random key}
      LAKEWARD_DATABASE_URL: postgres://lakeward:${SERVICE_PASSWORD:?choose a password of 8 or more letters and digits}@postgres/lakeward
      LAKEWARD_WAREHOUSE: s3://lake/warehouse
      LAKEWARD_STORAGE: >-
        {"type": "minio", "endpoint": "http://minio:9000", "clientEndpoint": "http://127.0.0.1:9000",
        "credentials": {"type": "static", "accessKeyId": "lakeward", "secretAccessKey": "${SERVICE_PASSWORD}"},
        "vending": {"type": "sts", "allowBucketListing": true}}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lakeward
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=lakeward"]
      interval: 2s
      retries: 30

  minio:
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    restart: unless-stopped
    # On a single drive, a directory is a bucket.
    entrypoint: ["sh", "-c", "mkdir -p /data/lake && exec minio server /data"]
    ports: ["127.0.0.1:9000:9000"]
    environment:
      MINIO_ROOT_USER: lakeward
      MINIO_ROOT_PASSWORD: ${SERVICE_PASSWORD}
      MINIO_UPDATE: "off"
      MINIO_BROWSER: "off"
    volumes: ["minio:/data"]
    healthcheck:
      test: ["CMD", "curl", "--fail", "--silent", "http://127.0.0.1:9000/minio/health/ready"]
      interval: 2s
      retries: 30

volumes:
  postgres:
  minio:
