# A Linux for the kit. The first ./scanlab fetches nvcc with pip, into the kit's own .scanlab/.
FROM debian:12
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates check cmake g++ git libjansson-dev ninja-build python3-pip \
    && rm -rf /var/lib/apt/lists/*
