FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY kbpop kbpop
COPY schema schema
COPY cypher cypher
RUN python -m venv /opt/kbpop && /opt/kbpop/bin/pip install --no-cache-dir -c requirements.lock .

FROM python:3.12-slim
COPY --from=build /opt/kbpop /opt/kbpop
RUN useradd --create-home kbpop
USER kbpop
WORKDIR /home/kbpop
ENV PATH=/opt/kbpop/bin:$PATH
ENTRYPOINT ["kbpop"]
CMD ["--help"]
