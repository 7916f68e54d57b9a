# Neo4j and graphnav. Put NEO4J_PASSWORD=... in docker/.env first; docs/server.md has the steps.
name: graphnav

services:
  neo4j:
    image: neo4j:5.26.30
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    # Each lower-case name is a Neo4j setting, with _ for a dot and __ for an underscore.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters}
      # The image holds APOC Core. Only the functions that draw graphnav's views are loaded.
      NEO4J_PLUGINS: '["apoc"]'
      NEO4J_dbms_security_procedures_allowlist: apoc.create.vNode,apoc.create.vRelationship,apoc.number.format
      NEO4J_server_default__advertised__address: 127.0.0.1
      NEO4J_server_memory_heap_max__size: ${GRAPHNAV_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline';
        img-src 'self' data: blob:; font-src 'self' data:; worker-src 'self' blob:;
        connect-src 'self' http://127.0.0.1:* ws://127.0.0.1:* wss://127.0.0.1:*
        http://localhost:* ws://localhost:* wss://localhost:*;
        object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 2s
      retries: 60
    stop_grace_period: 1m

  graphnav:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # A command, not a service: `up` leaves it out and `run` starts it.
    profiles: [tool]
    # With Neo4j's network as its own, the Browser links that graphnav prints work on the host too.
    network_mode: service:neo4j
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://127.0.0.1:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters}
    volumes:
      - ${GRAPHNAV_FILES:-..}:/files
      - cache:/cache

volumes:
  data:
  cache:
