"""Draws how the error rates of runs fall with training time."""

import math
from typing import NamedTuple

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 640, 260, 48, 510, 34, 216
COLOURS = ["#1f6fb2", "#c2571a"]


class Point(NamedTuple):
    minutes: float
    percent: float
    low: float
    high: float


def learning_curves_svg(curves: dict[str, list[Point]]) -> str:
    top = 10 * math.ceil(max(point.high for curve in curves.values() for point in curve) / 10)

    def x(minutes: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * minutes / 10, 1)

    def y(percent: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * percent / top, 1)

    def text(left: float, base: float, words: str, anchor: str, colour: str = "#444") -> str:
        return f'<text x="{left}" y="{base}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff"/>',
        text(LEFT, 20, "Errors against perfect play, at 100 simulations, with 95% bands", "start"),
        text((LEFT + RIGHT) / 2, HEIGHT - 8, "minutes of self-play on two CPU cores", "middle"),
    ]
    for percent in range(0, top + 1, 10):
        parts.append(f'<path d="M{LEFT} {y(percent)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y(percent) + 4, f"{percent}%", "end"))
    parts += [text(x(minutes), BOTTOM + 18, str(minutes), "middle") for minutes in range(0, 11, 2)]

    label = float(BOTTOM + 16)
    by_end = sorted(curves.items(), key=lambda curve: curve[1][-1].percent)
    for (name, points), colour in zip(by_end, COLOURS, strict=True):
        band = [(p.minutes, p.high) for p in points] + [(p.minutes, p.low) for p in points[::-1]]
        outline = " ".join(f"{x(minutes)},{y(percent)}" for minutes, percent in band)
        line = " ".join(f"{x(p.minutes)},{y(p.percent)}" for p in points)
        parts.append(f'<polygon points="{outline}" fill="{colour}" opacity="0.15"/>')
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        label = min(label - 16, y(points[-1].percent) + 4)
        parts.append(text(RIGHT + 8, label, f"{name} {points[-1].percent:.1f}%", "start", colour))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n"
    )
