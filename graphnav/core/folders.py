"""Where graphnav keeps what it can make or fetch again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    import platformdirs

    folder = os.environ.get("GRAPHNAV_CACHE") or platformdirs.user_cache_dir("graphnav", appauthor=False)
    return Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111 (Path.expanduser raises for an unknown user.)
