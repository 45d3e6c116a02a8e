# Three targets, built from the repository's root:
#   slim   ingest, feeds, miner, web and the migration
#   cpu    every service, with torch, spaCy, the parsers and the encoders
#   cuda   the same, with torch for NVIDIA GPUs
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS code
WORKDIR /source
COPY pyproject.toml README.md ./
COPY shared shared
COPY services services
RUN python -m venv --without-pip /opt/gistline \
    && python -m pip --python /opt/gistline/bin/python install --no-cache-dir --no-deps .

# Libraries come before the code, so that a change to the code reuses their layers.
FROM ${BASE} AS light-libraries
ENV PATH=/opt/gistline/bin:$PATH \
    GISTLINE_HOME=/tmp/gistline \
    GISTLINE_MODEL_DIR=/opt/gistline/models \
    PYTHONUNBUFFERED=1
WORKDIR /opt/gistline
COPY pyproject.toml constraints.txt ./
RUN useradd --uid 10001 --home-dir /tmp --no-create-home --no-log-init gistline \
    && python -m venv /opt/gistline \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > all.txt \
    && grep -vE '^(numba|spacy|torch)\b' all.txt > light.txt \
    && pip install --no-cache-dir --constraint constraints.txt --requirement light.txt
ENTRYPOINT ["gistline"]
CMD ["--help"]

FROM light-libraries AS slim
COPY --from=code /opt/gistline /opt/gistline
USER 10001:10001

# PyPI's torch brings CUDA's libraries with it, so the host needs only the driver.
# GKE mounts the driver under /usr/local/nvidia, and leaves it to the image to look there.
FROM light-libraries AS cuda
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64:/usr/local/nvidia/lib \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility \
    GISTLINE_REQUIRE_GPU=true
RUN pip install --no-cache-dir --constraint constraints.txt --requirement all.txt
COPY --from=code /opt/gistline /opt/gistline
ARG FETCH_OPTIONS
ARG HF_ENDPOINT=https://huggingface.co
RUN gistline fetch $FETCH_OPTIONS
USER 10001:10001

FROM light-libraries AS cpu
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN pip install --no-cache-dir --constraint constraints.txt --no-deps --index-url "$TORCH_INDEX" torch \
    && pip install --no-cache-dir --constraint constraints.txt --requirement all.txt
COPY --from=code /opt/gistline /opt/gistline
ARG FETCH_OPTIONS
ARG HF_ENDPOINT=https://huggingface.co
RUN gistline fetch $FETCH_OPTIONS
USER 10001:10001
