# Settings come from a file named .env beside this one. See docs/hosting.md.
name: unlucky7s

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, so that logs never fill the disk

x-site: &site
  <<: *service
  build: .
  init: true
  environment:
    # Neither store publishes a port, so only these services can reach them.
    DATABASE_URL: postgres://unlucky7s:${POSTGRES_PASSWORD:-unlucky7s}@postgres/unlucky7s
    REDIS_URL: redis://redis:6379/0
    SITE_URL: ${SITE_URL:-http://localhost:${PORT:-8000}}
    EMAIL_URL: ${EMAIL_URL:-}
    FROM_ADDRESS: ${FROM_ADDRESS:-}
    REPLY_ADDRESS: ${REPLY_ADDRESS:-}
    IMAP_URL: ${IMAP_URL:-}
    INBOUND_SECRET: ${INBOUND_SECRET:-}
    MAILGUN_SIGNING_KEY: ${MAILGUN_SIGNING_KEY:-}
    INVITED_ONLY: ${INVITED_ONLY:-}
    TRUSTED_PROXY_COUNT: ${TRUSTED_PROXY_COUNT:-}
    GRANIAN_WORKERS: ${WEB_WORKERS:-2}
  volumes:
    - data:/data
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

x-worker-health: &worker-health
  test: celery -A unlucky7s inspect ping --timeout 10 --destination celery@$$(hostname)
  interval: 2m
  timeout: 30s
  start_period: 1m

services:
  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: unlucky7s
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-unlucky7s}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username unlucky7s
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # Nothing in Redis needs to outlive it.
    command: [redis-server, --save, ""]
    healthcheck:
      test: redis-cli ping
      interval: 10s

  migrate:
    <<: *site
    restart: "no"
    command: unlucky7s migrate --no-input
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: >-
      granian --interface wsgi --host 0.0.0.0 --port 8000 --blocking-threads 4
      --backpressure 512 --no-ws --respawn-failed-workers unlucky7s.wsgi:application
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    healthcheck:
      # This covers beat as well: it fails when the sweep stops.
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      timeout: 10s
      start_period: 1m

  worker:
    <<: *site
    command: celery -A unlucky7s worker --queues celery,mail
    healthcheck: *worker-health

  bots:
    <<: *site
    command: celery -A unlucky7s worker --queues bots --concurrency 2
    healthcheck: *worker-health

  beat:
    <<: *site
    command: celery -A unlucky7s beat

  # For trying mail: set EMAIL_URL=smtp://mailpit:1025 and open http://localhost:8025
  mailpit:
    <<: *service
    profiles: [mailpit]
    image: axllent/mailpit:v1.27
    ports:
      - 127.0.0.1:8025:8025

  # Gets and renews a certificate for SITE_URL.
  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2
    configs:
      - { source: caddyfile, target: /etc/caddy/Caddyfile }
    ports:
      - 80:80
      - 443:443
    volumes:
      - caddy:/data
    depends_on: [web]

configs:
  caddyfile:
    content: |
      {
        # While the site is down Caddy logs each request, and links in mail carry tokens.
        log {
          format filter {
            wrap json
            fields {
              request delete
            }
          }
        }
      }

      ${SITE_URL:-https://localhost} {
        reverse_proxy web:8000
      }

volumes:
  caddy:
  data:
  postgres:
