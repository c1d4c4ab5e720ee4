# From the repository's root: docker build -f deploy/Dockerfile -t blackjack-bot .
FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir -c /src/requirements-dev.txt "/src[postgres]"

FROM python:3.13-slim
# For names and words that the bundled font lacks. FriBiDi lets Pillow shape them.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/blackjack /opt/blackjack
RUN useradd --uid 10001 --home-dir /data --create-home blackjack
ENV PATH=/opt/blackjack/bin:$PATH HEALTH_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:%s/healthz' % os.environ['HEALTH_PORT'], timeout=5)"]
CMD ["blackjack-bot"]
