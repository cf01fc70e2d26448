"""The steady frames' ratios as an SVG: a line for each workload, a dot for each size."""

import math
from html import escape

from results import Results

COLORS = ["#e69f00", "#009e73", "#0072b2", "#cc79a7", "#d55e00", "#56b4e9"]
LEFT, RIGHT, TOP, LINE_HEIGHT = 170, 730, 70, 15


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, color: str) -> str:
    return f'<path d="M{x1:.1f} {y1}L{x2:.1f} {y2}" stroke="{color}"/>'


def dot(x: float, y: float, color: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y}" r="4" fill="{color}" fill-opacity="0.85"/>'


def svg(results: Results) -> str:
    rows = results.of("frames")
    names = list(dict.fromkeys(row.workload for row in rows))
    ratios = [row.ratio() for row in rows]
    low = math.floor(math.log2(min(1, *ratios)))
    high = math.ceil(math.log2(max(8, *ratios)))
    bottom = TOP + LINE_HEIGHT * len(names)

    def x_of(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log2(ratio) - low) / (high - low)

    def y_of(workload: str) -> int:
        return TOP + LINE_HEIGHT * names.index(workload) + 8

    shapes = [text(LEFT, 20, "Times as fast as the faster llvmpipe: steady frames, through GLSL")]
    for workload in names:
        y = y_of(workload)
        shapes += [line(LEFT, y, RIGHT, y, "#eee"), text(LEFT - 10, y + 4, workload, "end")]
    for tick in sorted({3.0, *(2.0**power for power in range(low, high + 1))}):
        shapes.append(line(x_of(tick), TOP, x_of(tick), bottom, "#333" if tick == 1 else "#bbb"))
        shapes += [text(x_of(tick), y, f"{tick:g}x", "middle") for y in (TOP - 6, bottom + 16)]
    for index, size in enumerate(results.sizes("frames")):
        color = COLORS[index % len(COLORS)]
        x = LEFT + 4 + 100 * index
        shapes += [dot(x, 38, color), text(x + 10, 42, size)]
        shapes += [dot(x_of(r.ratio()), y_of(r.workload), color) for r in rows if r.size == size]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{RIGHT + 30}" height="{bottom + 28}"'
            ' font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
