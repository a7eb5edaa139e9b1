"""Draws the chart of the performance page."""
import math
from collections.abc import Iterator

from figures import ACTIONS, CODECS, IN_CPP, WORKLOADS, Figures, duration

OURS = ("Savelore", IN_CPP)
PANEL_HEIGHT = 20 * len(CODECS) + 45


def panel(figures: Figures, workload: str, action: str, left: int, top: int) -> Iterator[str]:
    """One workload's bars, with the longest as wide as the panel."""
    seconds = [figures.get((workload, codec, action), 0) for codec in CODECS]
    yield f'<text x="{left}" y="{top}" font-weight="bold">{action.title()} {workload}</text>'
    for row, (codec, value) in enumerate(zip(CODECS, seconds), 1):
        if value:
            width, y = math.ceil(150 * value / max(seconds)), top + 20 * row
            colour = "#d9480f" if codec in OURS else "#868e96"
            yield f'<rect x="{left}" y="{y - 12}" width="{width}" height="15" fill="{colour}"/>'
            yield f'<text x="{left + width + 5}" y="{y}">{duration(value)}</text>'


def chart(figures: Figures) -> str:
    size = f'width="850" height="{2 * PANEL_HEIGHT}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        'font-family="sans-serif" font-size="12" fill="#212529">',
        "<title>Time to save and to load one record; shorter is faster</title>",
        f'<rect {size} fill="white"/>',
    ]
    for top, action in zip((25, 25 + PANEL_HEIGHT), ACTIONS):
        for row, name in enumerate(CODECS.values(), 1):
            parts.append(f'<text x="165" y="{top + 20 * row}" text-anchor="end">{name}</text>')
        for column, workload in enumerate(WORKLOADS):
            parts += panel(figures, workload, action, 175 + 225 * column, top)
    return "\n".join(parts) + "\n</svg>\n"
