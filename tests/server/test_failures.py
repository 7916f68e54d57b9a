"""Errors name their cause, and retries last as long as that cause may pass."""

import socket
from types import SimpleNamespace

import neo4j
import pytest
from neo4j import exceptions
from servers import ask, tls_settings, with_own_ports

import graphnav
from graphnav.errors import InputError, ServerError
from graphnav.server.managed import ManagedServer
from graphnav.store import retries
from graphnav.store.failures import FullError, ReadOnlyError, refusal


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A server with a small heap, which offers TLS with a self-signed certificate."""
    home = tmp_path_factory.mktemp("small")
    settings = tls_settings(home) | {"server.bolt.tls_level": "OPTIONAL"}
    server = with_own_ports(ManagedServer(home, settings=settings))
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GRAPHNAV_HEAP", "256m")
            address = server.start()
        yield SimpleNamespace(address=address, certificate=home / "certificates" / "public.crt")
    finally:
        server.stop()


def connect(small, scheme="bolt"):
    address = small.address
    return graphnav.connect(address.uri.replace("bolt", scheme), (address.username, address.password))


@pytest.mark.parametrize("scheme", ["bolt+s", "neo4j+s"])
def test_a_rejected_certificate_and_the_advised_remedy(small, scheme, monkeypatch):
    with pytest.raises(ServerError, match=r"certificate .* was rejected: self.signed.*SSL_CERT_FILE"):
        connect(small, scheme)
    monkeypatch.setenv("SSL_CERT_FILE", str(small.certificate))
    with connect(small, scheme) as db:
        assert db.list() == []


@pytest.mark.parametrize(
    ("scheme", "cause"), [("bolt", "is an HTTP port"), ("bolt+ssc", "did not agree to TLS")]
)
def test_the_port_of_browser(small, scheme, cause):
    with pytest.raises(ServerError, match=cause):
        graphnav.connect(small.address.browser.replace("http", scheme).removesuffix("/browser/"))


def test_what_is_no_bolt_address(small):
    host, _, port = small.address.uri.rpartition(":")
    for uri in (small.address.browser.removesuffix("/browser/"), f"{host}:{int(port) + 2**16}", f"{host}:x"):
        with pytest.raises(ServerError, match="not a Neo4j address"):
            graphnav.connect(uri)


def test_an_expired_password(small):
    ask(small.address, "CREATE USER newcomer SET PASSWORD 'first password' CHANGE REQUIRED")
    with (
        pytest.raises(ServerError, match="password has expired"),
        graphnav.connect(small.address.uri, ("newcomer", "first password")) as db,
    ):
        db.list()


@pytest.mark.parametrize("text", ["caf\udce9", 2**70])
def test_a_value_that_cannot_be_sent_leaves_the_connection_usable(small, text):
    with connect(small) as db:
        with pytest.raises(InputError, match=r"not valid UTF-8|too large"):
            db.connection.read("catalogue/entry", network=text)
        assert db.list() == []


def test_a_password_that_is_not_utf_8_is_not_quoted(small):
    with pytest.raises(ServerError, match="not valid UTF-8") as raised:
        graphnav.connect(small.address.uri, ("neo4j", "secret\udce9"))
    assert "secret" not in str(raised.value)


def test_work_past_the_servers_memory(small, monkeypatch):
    monkeypatch.setattr(retries, "USUAL_SECONDS", 0)
    monkeypatch.setattr(retries, "LOCAL_OUTAGE_SECONDS", 0)
    with connect(small) as db:
        with pytest.raises(ServerError, match=r"ran out of memory.*GRAPHNAV_HEAP"):
            db.load(
                name="n",
                query="UNWIND range(1, 100000000) AS i RETURN collect(toString(i)) AS source, 1 AS target",
            )
        # A request that does not even fit gets no answer.
        with pytest.raises(ServerError, match=r"out of memory.*GRAPHNAV_HEAP"):
            db.connection.read("catalogue/entry", network=["x" * 2**20] * 300)


def test_refusals_that_only_enterprise_and_aura_send():
    forbidden = refusal(
        "there", "Neo.ClientError.Security.Forbidden", "Schema operation is not allowed for user 'a'."
    )
    assert isinstance(forbidden, ReadOnlyError)
    assert "Schema operation" in str(forbidden) and "architect" in str(forbidden)
    limit = "You have exceeded the logical size limit of 200000 nodes in your database"
    full = refusal("there", "Neo.ClientError.Transaction.TransactionHookFailed", limit)
    assert isinstance(full, FullError)
    assert "is full" in str(full) and "200000 nodes" in str(full)


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only by sleeping."""
    clock = SimpleNamespace(now=1.0)
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(retries, "time", clock)
    return clock


@pytest.mark.parametrize("error", [exceptions.SessionExpired, exceptions.WriteServiceUnavailable])
def test_a_write_outlasts_half_a_minute_without_a_leader(small, clock, error):
    def work(run):
        if clock.now < 31:
            raise error("no leader")
        return run("catalogue/ping")[0]["one"]

    with connect(small, "neo4j") as db:
        assert db.connection.writing(work) == 1


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_dead_local_server_is_reported_within_two_seconds(clock, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
        with neo4j.GraphDatabase.driver(uri) as driver:
            db = graphnav.connect(driver)
            db.connection.address = uri
            with pytest.raises(ServerError, match="does not answer"):
                db.list()
    assert 1 < clock.now < 3


def test_a_commit_of_unknown_outcome_is_not_repeated(clock):
    def commit():
        raise exceptions.IncompleteCommit("no answer to COMMIT")

    with pytest.raises(exceptions.IncompleteCommit):
        retries.retrying(commit, "neo4j://localhost", routing=True)
    assert clock.now == 1
