# From the repository's root: docker build -f deploy/Dockerfile -t stream-norm .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/stream-norm \
    && /opt/stream-norm/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-create-home stream-norm
COPY --from=build /opt/stream-norm /opt/stream-norm
# Probes and Prometheus come from outside the container. The port exposes no post.
ENV PATH=/opt/stream-norm/bin:$PATH \
    STREAM_NORM_HTTP_HOST=0.0.0.0 \
    STREAM_NORM_HTTP_PORT=6066 \
    STREAM_NORM_LOG_FORMAT=json
USER 10001:10001
EXPOSE 6066
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', os.environ['STREAM_NORM_HTTP_PORT']); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["stream-norm"]
CMD ["worker"]
