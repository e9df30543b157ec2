FROM python:3.11-slim

# The fonts are for PDFs in Chinese, Japanese or Korean, or with emoji.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home greenroom \
    && install --directory --owner greenroom /data /cache

WORKDIR /src
COPY constraints.txt .
# PyTorch's own CPU build, which spares 3 GB of CUDA libraries.
RUN pip install --no-cache-dir --constraint constraints.txt --no-deps \
    --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN pip install --no-cache-dir --constraint constraints.txt .

USER greenroom
WORKDIR /data
ENV GREENROOM_HOME=/data GREENROOM_CACHE=/cache GREENROOM_LOG=info
EXPOSE 8000
ENTRYPOINT ["greenroom"]
CMD ["serve", "--host", "0.0.0.0"]
