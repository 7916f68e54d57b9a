"""A network in grey on axes of longitude and latitude, for other things to be drawn on."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, MaxNLocator

from graphnav.core.places import Places, Positions
from graphnav.core.words import counted

MARGIN = 0.12
LEAST_SPAN = 0.004
"""Degrees of latitude: about 450 metres."""
SHAPE = 0.62
"""The height over the width that a narrow map is widened to, and a flat one heightened to."""
WORLD_GAP = 45
"""Points that leave no wider gap in longitude get the usual map of the world, with Greenwich in the middle."""
MOST_VECTOR_LINES = 2_000
"""More are drawn as a bitmap, which keeps an SVG or a PDF small."""


class Basemap:
    """An equirectangular map, true to scale at its middle, and cropped to the lines and points of `subject`."""

    def __init__(self, ax: Axes, places: Places, subject: list[Positions]) -> None:
        self.ax, self.places = ax, places
        self._middle = _central_longitude(subject)
        shown = self.shifted(np.concatenate(subject))
        low, high = shown.min(axis=0), shown.max(axis=0)
        centre = (low + high) / 2
        squeeze = max(np.cos(np.radians(centre[1])), 0.2)
        width, height = np.maximum((high - low) * (squeeze, 1) * (1 + 2 * MARGIN), LEAST_SPAN)
        half = np.array([max(width, height / SHAPE) / squeeze, max(height, width * SHAPE)]) / 2
        self._low = np.maximum(centre - half, (self._middle - 180, -90))
        self._high = np.minimum(centre + half, (self._middle + 180, 90))

        ax.set(xlim=(self._low[0], self._high[0]), ylim=(self._low[1], self._high[1]), aspect=1 / squeeze)
        ax.grid(False)
        ax.spines[:].set(visible=True, color="#BBBBBB")
        ax.tick_params(labelsize="small", colors="#555555")
        for axis, signs in ((ax.xaxis, "EW"), (ax.yaxis, "NS")):
            axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 3, 5, 6, 10]))
            axis.set_major_formatter(FuncFormatter(lambda value, _, signs=signs: _degrees(value, signs)))
        self._draw_network()

    def shifted(self, points: Positions) -> Positions:
        """Positions with their longitudes within 180° of the map's middle."""
        moved = points.copy()
        moved[..., 0] -= 360 * np.round((moved[..., 0] - self._middle) / 360)
        return moved

    def segments(self, line: Positions) -> list[Positions]:
        """A line that goes the short way round. If it leaves the map at one side, a copy enters at the other."""
        moved = self.shifted(line)
        moved[:, 0] = np.unwrap(moved[:, 0], period=360)
        turns = np.unique(np.round((moved[:, 0] - self._middle) / 360))
        return [moved - (360 * turn, 0) for turn in turns]

    def note_unplaced(self, among_subject: int = 0) -> None:
        """Say under the map how many nodes it lacks."""
        if missing := int((~self.places.is_placed).sum()):
            own = f", {among_subject:,} of them in this result" if among_subject else ""
            text = f"Not shown: {counted(missing, 'node')} without coordinates{own}."
            self.ax.set_xlabel(text, fontsize="small", color="#555555")

    def _draw_network(self) -> None:
        graph, points = self.places.graph, self.shifted(self.places.points)
        # A link is drawn if an end is on the map or near it. One that only passes over would be clutter.
        margin = (self._high - self._low) / 4
        is_near = ((self._low - margin <= points) & (points <= self._high + margin)).all(axis=1)
        placed = self.places.is_placed
        ends = np.column_stack([graph.sources, graph.targets])
        links = np.flatnonzero(is_near[ends].any(axis=1) & placed[ends].all(axis=1))

        geometries = self.places.geometries()
        is_shaped = np.array([isinstance(geometries[link], str) for link in links], bool)
        straight = points[np.unique(np.sort(ends[links[~is_shaped]], axis=1), axis=0)]
        crosses = np.abs(straight[:, 0, 0] - straight[:, 1, 0]) > 180
        others = [
            self.places.line(ends[link, 0], ends[link, 1], geometries[link]) for link in links[is_shaped]
        ]
        lines = [*straight[~crosses]]
        lines += [
            part for line in (*straight[crosses], *others) if line is not None for part in self.segments(line)
        ]

        is_dense = len(lines) > MOST_VECTOR_LINES
        # Flights overlap and streets do not, so lines are fainter the greater their total length on the map.
        steps = np.abs(straight[~crosses, 0] - straight[~crosses, 1]) / (self._high - self._low)
        alpha = float(np.clip(40 / max(np.minimum(np.hypot(*steps.T), 1).sum(), 1), 0.03, 0.6))
        self.ax.add_collection(
            LineCollection(
                lines, colors="#8A919E", linewidths=0.6, alpha=alpha, rasterized=is_dense, zorder=0.5
            ),
            autolim=False,
        )
        x, y = points[is_near].T
        self.ax.scatter(x, y, s=2, color="#8A919E", linewidths=0, rasterized=is_dense, zorder=0.6)


def _central_longitude(subject: list[Positions]) -> float:
    """The longitude opposite the widest stretch that no point or line of the subject touches."""
    covered = []
    for line in subject:
        longitudes = np.unwrap(line[:, 0], period=360)
        covered += [longitudes, np.arange(longitudes.min(), longitudes.max())]
    ring = np.unique(np.concatenate(covered) % 360)
    gaps = np.diff(ring, append=ring[0] + 360)
    widest = gaps.argmax()
    if gaps[widest] < WORLD_GAP and all(len(line) == 1 for line in subject):
        return 0.0
    return float((ring[widest] + gaps[widest] / 2) % 360 - 180)


def _degrees(value: float, signs: str) -> str:
    value = round((value + 180) % 360 - 180, 6)
    return f"{abs(value):.9g}°{signs[int(value < 0)] if value % 180 else ''}"
