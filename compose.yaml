# Put POSTGRES_PASSWORD, GREENROOM_SECRET_KEY and a model's key in .env. See docs/deployment.md.
name: greenroom

x-greenroom: &greenroom
  build: .
  init: true
  logging: {driver: local}  # It rotates, unlike the default.
  env_file: .env
  environment:
    DATABASE_URL: postgres://greenroom:${POSTGRES_PASSWORD:?Set it in .env}@postgres/greenroom
    REDIS_URL: redis://redis
    GREENROOM_SECRET_KEY: ${GREENROOM_SECRET_KEY:?Set it in .env}
  volumes: [data:/data, cache:/cache]

services:
  # It upgrades the database first, so that the backup which it makes lands in the volume.
  upgrade:
    <<: *greenroom
    command: [upgrade]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *greenroom
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    depends_on: &ready
      upgrade: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      start_period: 1m

  worker:
    <<: *greenroom
    command: [worker]
    restart: unless-stopped
    deploy: {replicas: 2}
    volumes: [cache:/cache]
    depends_on: *ready
    healthcheck:
      test: [CMD-SHELL, "find /data/heartbeat -mmin -1 | grep -q ."]
      start_period: 5m

  postgres:
    image: pgvector/pgvector:pg18
    command: [postgres, -c, jit=off, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    restart: unless-stopped
    environment:
      POSTGRES_USER: greenroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, greenroom]
      interval: 5s

  redis:
    image: redis:8
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  cache:
  data:
  postgres:
