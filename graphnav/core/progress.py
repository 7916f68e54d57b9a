"""Notes and progress. Both go to standard error, and the `graphnav` logger's level governs both."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

log = logging.getLogger("graphnav")

Advance = Callable[[int], None]

_FIRST_LINE_SECONDS = 3.0


def progress(task: str, total: int | None, unit: str = "") -> AbstractContextManager[Advance]:
    """Yield a function that counts work done, which shows once the task proves slow. With no unit it has no counts."""
    if log.level > logging.INFO:
        return nullcontext(lambda _: None)
    # A notebook is no terminal, but can redraw a line like one.
    if sys.stderr.isatty() or "ipykernel" in sys.modules:
        return _bar(task, total, unit)
    return nullcontext(_lines(task, total, unit))


@contextmanager
def _bar(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    from tqdm import tqdm

    layout = None if unit else "{l_bar}{bar}| [{elapsed}<{remaining}]"
    with tqdm(
        desc=task, total=total, unit=f" {unit}", unit_scale=True, bar_format=layout, leave=False, delay=0.5
    ) as bar:
        drawn = False

        def advance(done: int) -> None:
            nonlocal drawn
            if not bar.n:
                bar.unpause()  # The first job may have waited for the compiler, and says nothing of the time left.
            drawn |= bool(bar.update(done))

        def clear_for_note(_: logging.LogRecord) -> bool:
            if drawn:
                bar.clear()
            return True

        log.addFilter(clear_for_note)
        try:
            yield advance
        finally:
            log.removeFilter(clear_for_note)


def _lines(task: str, total: int | None, unit: str) -> Advance:
    """Whole lines, for a file or a pipe. The gaps between them grow to a minute."""
    began, due, count = time.monotonic(), _FIRST_LINE_SECONDS, 0

    def advance(done: int) -> None:
        nonlocal due, count
        count += done
        if (elapsed := time.monotonic() - began) >= due:
            due = elapsed + min(max(elapsed / 4, _FIRST_LINE_SECONDS), 60)
            share = [f"{count / total:.0%}"] if total else []
            counts = [f"{count:,.0f} {unit}"] if unit else []
            sys.stderr.write(f"{task}: {', '.join([*share, *counts, f'{elapsed:.0f} s'])}\n")

    return advance
