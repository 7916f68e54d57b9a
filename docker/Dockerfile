# The graphnav command. Build it from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -rf /source

# Any user may write here, so that `--user` can make exported files your own and compiled kernels are kept.
RUN useradd --uid 1000 graphnav && install -d -m 1777 /cache
ENV HOME=/cache NUMBA_CACHE_DIR=/cache/numba

USER graphnav
WORKDIR /files
ENTRYPOINT ["graphnav"]
CMD ["--help"]
