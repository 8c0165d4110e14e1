FROM node:22-slim AS build
WORKDIR /source
COPY . .
# Installing the tarball would take the newest libraries in range, and not the tested ones of the lock file.
RUN npm pack --pack-destination /tmp \
  && mkdir /opt/lakeward \
  && tar -xzf /tmp/lakeward-*.tgz -C /opt/lakeward --strip-components 1 \
  && cp package-lock.json /opt/lakeward \
  && npm ci --prefix /opt/lakeward --omit=dev --ignore-scripts

FROM node:22-slim
COPY --from=build /opt/lakeward /opt/lakeward
RUN install -d -o node -g node -m 700 /var/lib/lakeward \
  && ln -s /opt/lakeward/dist/lakeward.cjs /usr/local/bin/lakeward
ENV LAKEWARD_HOST=0.0.0.0 \
  LAKEWARD_DATA_DIR=/var/lib/lakeward
# The image's user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /var/lib/lakeward
EXPOSE 8181
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.LAKEWARD_PORT ?? 8181}/health/ready`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["lakeward"]
CMD ["serve"]
