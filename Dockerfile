# The last stage is Tidewatch, which also runs alone, on its embedded services. The others serve docker-compose.yml.
#   docker build --tag tidewatch .
#   docker run --init --volume tidewatch:/var/lib/tidewatch/state --network host tidewatch run --source bluesky
# DEVICE is cpu or gpu.
ARG DEVICE=cpu

FROM eclipse-temurin:17.0.17_10-jdk-noble AS build
ARG DEVICE
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    if [ "$DEVICE" = gpu ]; then set -- -Dcuda; fi \
    && ./mvnw --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip -Prelease "$@" package \
    && mkdir /opt/tidewatch \
    && tar -xzf app/target/tidewatch-*.tar.gz --strip-components=1 -C /opt/tidewatch

FROM eclipse-temurin:17.0.17_10-jre-noble AS cpu

FROM nvidia/cuda:12.8.1-cudnn-runtime-ubuntu24.04 AS gpu
COPY --from=cpu /opt/java/openjdk /opt/java/openjdk
ENV JAVA_HOME=/opt/java/openjdk PATH=/opt/java/openjdk/bin:$PATH LANG=C.UTF-8 TIDEWATCH_CUDA=1
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gettext-base libjemalloc-dev wget \
    && rm -rf /var/lib/apt/lists/*

# A new volume takes the owner of the folder that it is mounted on.
FROM flink:2.2.1-java17 AS flink
USER root
RUN install -d -o 9999 -g 9999 -m 700 /var/lib/tidewatch/checkpoints /var/lib/tidewatch/models
# It makes Flink sync its checkpoints to disk.
COPY --from=build /opt/tidewatch/lib/tidewatch-runtime-*.jar /opt/flink/lib/
USER flink

# It has the id of Flink's user, since each deletes the other's checkpoints.
FROM ${DEVICE} AS own-user
RUN groupadd --gid 9999 tidewatch \
    && useradd --uid 9999 --gid 9999 --home-dir /var/lib/tidewatch tidewatch \
    && install -d -o 9999 -g 9999 -m 700 /var/lib/tidewatch /var/lib/tidewatch/state \
        /var/lib/tidewatch/checkpoints /var/lib/tidewatch/models
USER 9999

FROM own-user AS flink-gpu
COPY --from=flink --chown=9999:9999 /opt/flink /opt/flink
COPY --from=flink /docker-entrypoint.sh /
ENV FLINK_HOME=/opt/flink
WORKDIR /opt/flink
ENTRYPOINT ["/docker-entrypoint.sh"]

FROM own-user AS tidewatch
COPY --from=build /opt/tidewatch /opt/tidewatch
ENV PATH=/opt/tidewatch/bin:$PATH TIDEWATCH_DATA=/var/lib/tidewatch/state
WORKDIR /var/lib/tidewatch
EXPOSE 8480
ENTRYPOINT ["tidewatch"]
CMD ["--help"]
