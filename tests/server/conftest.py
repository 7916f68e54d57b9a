import subprocess
import sys

import pytest

from graphnav.server.managed import ManagedServer


@pytest.fixture
def make_server(tmp_path, monkeypatch):
    """Make servers with small heaps, and stop them all afterwards."""
    monkeypatch.setenv("GRAPHNAV_HEAP", "256m")
    made = []

    def make(home=tmp_path / "home", **options):
        made.append(ManagedServer(home, **options))
        return made[-1]

    yield make
    for server in made:
        server.stop()


@pytest.fixture
def small_disk(tmp_path):
    """Mount a disk of so many megabytes."""
    folder = tmp_path / "disk"
    folder.mkdir()

    def mount(megabytes):
        command = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
        if sys.platform != "linux" or subprocess.run(command, capture_output=True).returncode:
            pytest.skip("a small disk needs the right to mount a tmpfs")
        return folder

    yield mount
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)
