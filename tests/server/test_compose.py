"""docker/compose.yaml as Compose itself reads it. That needs no Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from servers import image_variable, version_of

from graphnav.server.release import ALLOWLIST, DEFAULT_RELEASE
from graphnav.server.settings import default_settings

COMPOSE_FILE = Path(__file__).parents[2] / "docker" / "compose.yaml"


@pytest.fixture(scope="module")
def config():
    for compose in (["docker-compose"], ["docker", "compose"]):
        if (
            shutil.which(compose[0])
            and not subprocess.run([*compose, "version"], capture_output=True).returncode
        ):
            break
    else:
        pytest.skip("neither docker-compose nor docker compose is installed")
    command = [*compose, "--env-file", os.devnull, "-f", COMPOSE_FILE, "--profile", "tool", "config"]
    environment = {name: value for name, value in os.environ.items() if name != "NEO4J_PASSWORD"}
    return lambda **variables: subprocess.run(
        [*command, "--format", "json"], env=environment | variables, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def services(config):
    return json.loads(config(NEO4J_PASSWORD="of-my-choice").stdout)["services"]


@pytest.mark.parametrize("variables", [{}, {"NEO4J_PASSWORD": ""}])
def test_there_is_no_default_password(config, variables):
    result = config(**variables)
    assert result.returncode != 0
    assert "choose a password" in result.stderr


def test_both_services_use_the_chosen_password(services):
    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == "neo4j/of-my-choice"
    assert services["graphnav"]["environment"]["NEO4J_PASSWORD"] == "of-my-choice"


def test_ports_are_on_loopback(services):
    ports = [
        (port["host_ip"], port["target"]) for each in services.values() for port in each.get("ports", [])
    ]
    assert sorted(ports) == [("127.0.0.1", 7474), ("127.0.0.1", 7687)]


def test_it_is_the_managed_servers_release_and_as_private(services):
    assert services["neo4j"]["image"] == f"neo4j:{version_of(DEFAULT_RELEASE)}"
    words = ("telemetry", "usage_report", "content_security_policy")
    private = {
        image_variable(k): v for k, v in default_settings().items() if any(word in k for word in words)
    }
    assert len(private) == 4
    assert private.items() <= services["neo4j"]["environment"].items()


def test_it_has_as_much_of_apoc_as_the_managed_server(services):
    environment = services["neo4j"]["environment"]
    assert json.loads(environment["NEO4J_PLUGINS"]) == ["apoc"]
    assert environment[image_variable(ALLOWLIST)] == DEFAULT_RELEASE.all_settings[ALLOWLIST]


def test_the_toolkit_is_built_from_this_checkout(services):
    build = services["graphnav"]["build"]
    assert Path(build["context"], "pyproject.toml").is_file()
    assert Path(build["context"], build["dockerfile"]).is_file()
