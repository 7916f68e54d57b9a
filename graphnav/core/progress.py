"""Notes and progress bars. Both go to standard error, and the `graphnav` logger's level governs both."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("graphnav")


@contextmanager
def progress(task: str, total: int | None, unit: str = "") -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar, which shows once the task proves slow. With no unit it has no counts."""
    from tqdm import tqdm

    watched = sys.stderr.isatty()
    with tqdm(
        desc=task,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        bar_format=None if unit else "{l_bar}{bar}| [{elapsed}<{remaining}]",
        leave=False,
        delay=0.5 if watched else 3,
        mininterval=0.1 if watched else 3,
        disable=log.level > logging.INFO,
    ) as bar:

        def advance(done: int) -> None:
            if not bar.n:
                bar.unpause()  # The first job may have waited for the compiler, and says nothing of the time left.
            bar.update(done)

        yield advance
