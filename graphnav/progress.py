"""Notes and progress bars. Both go to standard error, and the `graphnav` logger's level governs both."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("graphnav")


@contextmanager
def progress(task: str, total: int | None, unit: str) -> Iterator[Callable[[int], object]]:
    """Yield a function that advances a bar. The bar, with the time left, shows once the task proves slow."""
    from tqdm import tqdm

    watched = sys.stderr.isatty()
    with tqdm(
        desc=task,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        leave=False,
        delay=0.5 if watched else 3,
        mininterval=0.1 if watched else 3,
        disable=log.level > logging.INFO,
    ) as bar:
        yield bar.update
