# From the repository's root:
#   docker build -f docker/Dockerfile -t truetick .
#   docker run -p 127.0.0.1:7777:7777 -v truetick:/data truetick
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY .ci/setup .ci/setup
RUN .ci/setup build deb
COPY . .
# The package knows the names that its libraries have in this base.
RUN make deb

FROM ${BASE}
COPY --from=build /src/build/truetick_*.deb /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ca-certificates tini /tmp/truetick_*.deb \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/truetick_*.deb \
    && install -d -m 700 -o 10001 -g 10001 /data
COPY docker/health.sh /usr/local/bin/truetick-health
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV TRUETICK_LISTEN=0.0.0.0:7777 TRUETICK_DATA=/data
WORKDIR /data
VOLUME /data
EXPOSE 7777
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["truetick-health"]
# Process 1 ignores the signals that it does not handle, and only serve and view handle any. So tini takes that
# place, passes signals on, and reaps orphans.
ENTRYPOINT ["tini", "--", "truetick"]
CMD ["serve"]
