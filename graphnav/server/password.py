"""Giving a new server a random password."""

import hashlib
import secrets

from graphnav.server.home import USERNAME, Home, write_private

_ROUNDS = 1024


def ensure_password(home: Home) -> None:
    """Make a password if there is none, and leave its hash where Neo4j looks when it creates its first user.

    `neo4j-admin dbms set-initial-password` writes the same file, but takes the password on its command line.
    """
    if not home.password_file.exists():
        write_private(home.password_file, secrets.token_hex(16) + "\n")
    salt = secrets.token_bytes(32)
    digest = salt + home.password().encode()
    for _ in range(_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    folder = home.data / "dbms"
    folder.mkdir(exist_ok=True)
    write_private(folder / "auth.ini", f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{_ROUNDS}:\n")
