FROM python:3.15-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

RUN useradd --uid 10001 --no-create-home heldout && install --directory --owner heldout --mode 700 /data
USER 10001
ENV HELDOUT_DATA_DIR=/data HELDOUT_RETENTION_DAYS=30
VOLUME /data
EXPOSE 8050

HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8050); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["heldout", "serve", "--host", "0.0.0.0"]
