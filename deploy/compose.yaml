# From the repository's root: docker compose --env-file .env -f deploy/compose.yaml up -d
# docs/operating.md shows how to add PostgreSQL.
name: blackjack

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
      DATABASE_URL: ${DATABASE_URL:-}
      ROUND_RETENTION_DAYS: ${ROUND_RETENTION_DAYS:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      HTTPS_PROXY: ${HTTPS_PROXY:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      PRIVACY_URL: ${PRIVACY_URL:-}
      SUPPORT_URL: ${SUPPORT_URL:-}
      BLACKJACK_LEAVE_OUT: ${BLACKJACK_LEAVE_OUT:-}
      HEALTH_HOST: 0.0.0.0 # inside the container; `ports` keeps it to this machine
    ports:
      - 127.0.0.1:${HEALTH_PORT:-8080}:8080
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, blackjack]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  postgres:
