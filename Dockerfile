FROM python:3.12-slim AS build
RUN python -m venv /opt/deskgym
COPY . /src
RUN /opt/deskgym/bin/pip install --no-cache-dir --constraint /src/requirements/pins.txt "/src[valkey,llm,web,otel,books]"

FROM python:3.12-slim
# For workspaces. docs/workspaces.md says what a container must allow for it to work.
RUN apt-get update && apt-get install --yes --no-install-recommends bubblewrap \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home deskgym && install -d -o deskgym /data
COPY --from=build /opt/deskgym /opt/deskgym
ENV PATH=/opt/deskgym/bin:$PATH
USER 10001
WORKDIR /data
EXPOSE 50051
# It refuses to start without DESKGYM_OPERATOR_TOKEN or DESKGYM_ALLOW_ANONYMOUS.
CMD ["deskgym", "serve", "--listen", "0.0.0.0:50051"]
