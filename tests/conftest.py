import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of real networks, which cannot ship with the project."""
    folder = os.environ.get("GRAPHNAV_TEST_DATA")
    if not folder:
        pytest.skip("set GRAPHNAV_TEST_DATA to a folder of real networks")
    return Path(folder).resolve()
