# From the repository's root:
#   docker build -f docker/Dockerfile -t truetick .
#   docker run -p 7777:7777 -v truetick:/data truetick
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY .ci/setup .ci/setup
RUN .ci/setup build
COPY . .
RUN make -j"$(nproc)"
# The libraries' package names differ between releases, so ask which ones the program was linked with.
RUN objdump -p build/truetick | awk '$1 == "NEEDED" { print "*/" $2 }' | xargs dpkg -S > owners \
    && cut -d: -f1 owners | sort -u > runtime-packages

FROM ${BASE}
COPY --from=build /src/runtime-packages /usr/local/share/truetick/
RUN apt-get update -qq \
    && xargs apt-get install -qq --no-install-recommends ca-certificates < /usr/local/share/truetick/runtime-packages \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /src/build/truetick /usr/local/bin/
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777
ENTRYPOINT ["truetick"]
CMD ["serve", "--listen", "0.0.0.0:7777", "--data", "/data"]
