"""EvoCut's random numbers. Each is a function of the newcomer's index, so a run can be cut and continued."""

from typing import Any

from graphnav.core.compiling import helper
from graphnav.core.randomness import draw


@helper
def leader_draw(key: Any, newcomer: Any, attempt: Any) -> Any:
    """A number for drawing a newcomer's leaders. Attempts count up from 0 over all its links."""
    return draw(draw(key, 2 * newcomer), attempt)


@helper
def shell_draw(key: Any, newcomer: Any, attempt: Any) -> Any:
    """A number for drawing from a leader's shell."""
    return draw(draw(key, 2 * newcomer + 1), attempt)
