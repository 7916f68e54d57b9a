"""The server's random password, which only its owner can read."""

import hashlib
import secrets
import tempfile
from pathlib import Path

USERNAME = "neo4j"
_ROUNDS = 1024


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, with mode 0600 from its first byte."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)


def new_password() -> str:
    """Return a password that needs no quoting in a shell."""
    return secrets.token_hex(16)


def set_initial_password(neo4j_home: Path, password: str) -> None:
    """Write what `neo4j-admin dbms set-initial-password` writes, without a password on a command line.

    Neo4j reads the file when it creates its first user, so the well-known default password never works.
    """
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    entry = f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{_ROUNDS}:\n"
    write_private(neo4j_home / "data" / "dbms" / "auth.ini", entry)
