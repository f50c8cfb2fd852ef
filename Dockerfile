FROM python:3.13-slim
ENV PYTHONUNBUFFERED=1 UNLUCKY7S_DATA=/data
RUN useradd --system --uid 777 --home-dir /data unlucky7s \
    && install --directory --owner unlucky7s --mode 700 /data
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source
USER unlucky7s
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["unlucky7s", "serve", "--host", "0.0.0.0"]
