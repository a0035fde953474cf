name: kbpop

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to eight or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD-SHELL, "wget -q -O /dev/null http://localhost:7474"]
      interval: 5s
      retries: 30

  kbpop:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [ingest, /documents]
    environment:
      KBPOP_KB: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
    volumes:
      - ${DOCUMENTS:-../examples/news}:/documents:ro
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  neo4j-data:
