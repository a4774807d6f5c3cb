# The whole stack in one container. `make space` puts what it installs in wheels/.
FROM python:3.12-slim
COPY wheels /wheels
RUN pip install --no-cache-dir --constraint /wheels/pins.txt "$(ls /wheels/*.whl)[web]"
# A Space runs as user 1000.
RUN useradd --uid 1000 --create-home deskgym
USER 1000
WORKDIR /home/deskgym
EXPOSE 7860
HEALTHCHECK --start-period=60s CMD ["deskgym", "health", "127.0.0.1:50051"]
# Every visitor is an operator until DESKGYM_OPERATOR_TOKEN is set.
CMD ["deskgym", "serve", "--http", "0.0.0.0:7860", "--allow-anonymous", "--http-one-user", "--max-episodes", "100000"]
