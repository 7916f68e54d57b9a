"""Links that open Neo4j Browser with a query ready in its editor."""

import os
import re
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from graphnav.errors import InputError
from graphnav.server.home import LOOPBACK, USERNAME
from graphnav.server.managed import ManagedServer
from graphnav.store.connection import Connection


class Browser(NamedTuple):
    """The Neo4j Browser that serves a connection."""

    url: str
    settings: dict[str, str]
    """The URL parameters that lead it to the right server and database."""
    managed: bool
    """Whether graphnav's own server serves it, and so applies the style sheet."""
    sign_in: str

    def link(self, command: str) -> str:
        """A link that puts `command` in the editor. Browser cuts it short at any `&` or `#`."""
        return f"{self.url}?{urlencode(self.settings | {'cmd': 'edit', 'arg': command}, safe=':,=*/()')}"


def find_browser(connection: Connection, url: str | None = None) -> Browser:
    """The Browser at `url` or GRAPHNAV_BROWSER_URL; else graphnav's own; else the one on Neo4j's usual port.

    Raises:
        InputError: `url` is not a web address, or is needed because only the caller's driver knows the server.
    """
    own = connection.managed_browser or _managed_browser(connection.address)
    url = url or os.environ.get("GRAPHNAV_BROWSER_URL") or own or _usual_browser(connection.address)
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", url):
        raise InputError(
            "Browser's address looks like http://localhost:7474/browser/, with no password or query."
        )
    if own:
        sign_in = f"Sign in as {USERNAME}; `graphnav server env` prints the password."
    else:
        sign_in = "Sign in with your Neo4j user name and password."
    settings = {}
    if url != own and "://" in connection.address:
        # Browser has no scheme for self-signed certificates, and takes no routing context.
        settings["dbms"] = connection.address.replace("+ssc:", "+s:").partition("?")[0]
        if connection.database:
            settings["db"] = connection.database
    return Browser(url, settings, url == own, sign_in)


def _managed_browser(address: str) -> str | None:
    server, parts = ManagedServer().running(), urlsplit(address)
    if (
        server
        and parts.hostname in (LOOPBACK, "localhost")
        and (parts.port or 7687) == urlsplit(server.uri).port
    ):
        return server.browser
    return None


def _usual_browser(address: str) -> str:
    parts = urlsplit(address)
    if not parts.hostname:
        raise InputError("graphnav cannot tell where your driver's server has its Browser. Give browser_url.")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return f"https://{host}:7473/browser/" if "+s" in parts.scheme else f"http://{host}:7474/browser/"
