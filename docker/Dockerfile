# From the project's root: docker build -f docker/Dockerfile -t semanno .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/semanno && /opt/semanno/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
COPY --from=build /opt/semanno /opt/semanno
RUN useradd --uid 10001 --create-home semanno && install -d -o semanno -g semanno /data
USER 10001
ENV PATH=/opt/semanno/bin:$PATH SEMANNO_WORKSPACE=/data
WORKDIR /home/semanno

# This downloads the model and compiles CSO into the image, so that a container needs no network.
RUN semanno annotate --text "Linked data"
ENV HF_HUB_OFFLINE=1

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/sparql?query=ASK%7B%7D')"]
ENTRYPOINT ["semanno"]
# It needs SEMANNO_PUBLIC_URL: whatever reaches a container comes from outside it.
CMD ["serve", "--host", "0.0.0.0"]
