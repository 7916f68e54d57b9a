# The graphnav command. Build it from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -rf /source

# Any user may write here, so that `--user` can make exported files your own.
RUN useradd --uid 1000 graphnav && install -d -m 1777 /cache

USER graphnav
WORKDIR /files
# Each user id gets a home of its own, where its compiled kernels are kept.
ENTRYPOINT ["sh", "-c", "export HOME=/cache/$(id -u) && export NUMBA_CACHE_DIR=$HOME/numba && mkdir -p $HOME && exec graphnav \"$@\"", "graphnav"]
CMD ["--help"]
