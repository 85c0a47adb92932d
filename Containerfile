# Any Debian from 12 on will do.
ARG BASE=debian:13-slim
FROM $BASE

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl python3-venv tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --user-group --home-dir /data myfreddy \
    && install -d -m 700 -o myfreddy -g myfreddy /data

COPY . /tmp/source
RUN python3 -m venv /opt/myfreddy \
    && /opt/myfreddy/bin/pip install --no-cache-dir \
        --constraint /tmp/source/constraints.txt '/tmp/source[s3]' \
    && rm -rf /tmp/source

ENV PATH=/opt/myfreddy/bin:$PATH MYFREDDY_DATA=/data
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The first start loads the starter pack, and one after an upgrade migrates the database.
HEALTHCHECK --start-period=10m --timeout=10s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8000/health/web"]
# Process 1 has to reap orphans, and ignores a SIGTERM for which it has no handler yet.
ENTRYPOINT ["tini", "--", "myfreddy"]
CMD ["serve", "--host", "0.0.0.0"]
