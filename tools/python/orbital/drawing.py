"""A state as SVG, for a notebook."""

import html
import math
from typing import Any

_CELL = 36
_GROUNDS = {"white": "#f8f0dc", "black": "#9d8c69", None: "#e2ce9f"}
_PIECES = {"w": "#fbf8f0", "b": "#2b2d33"}


def svg(view: dict[str, Any]) -> str:
    """Draws what the page is sent of a position: each cell with its piece, or else its name."""
    board = view["board"]
    rows, columns = board["rows"], board["columns"]
    hub = max(1.0, columns / (2 * math.pi))
    has_rings = board["shape"] == "rings"
    width, height = (2 * (hub + rows),) * 2 if has_rings else (columns, rows)
    last = view["played"][-1]["cells"] if view["played"] else []
    shapes = []
    for ends in board["lines"]:
        points = (
            f"{_CELL * (end % columns + 0.5)},{_CELL * (end // columns + 0.5)}" for end in ends
        )
        shapes.append(f'<polyline points="{" ".join(points)}" stroke="#7c6d4c" stroke-width="3"/>')
    for number, cell in enumerate(board["cells"]):
        if cell["piece"] == "#":
            continue
        row, column = divmod(number, columns)
        x, y = column + 0.5, row + 0.5
        if has_rings:
            radius, angle = hub + rows - y, 2 * math.pi * x / columns
            x, y = width / 2 + radius * math.sin(angle), height / 2 - radius * math.cos(angle)
        drawn = _cell(cell, is_last=number in last, is_round=has_rings)
        shapes.append(f'<g transform="translate({_CELL * x:.1f} {_CELL * y:.1f})">{drawn}</g>')
    caption = view["task"] if view["result"] else f"{view['to_move'].capitalize()} to move."
    caption += "".join(f" {each['name']}: {each['values']}" for each in view["counters"])
    size = f'width="{max(_CELL * width, 7 * len(caption)):.0f}" height="{_CELL * height + 24:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
        f"{''.join(shapes)}"
        f'<text y="{_CELL * height + 17:.0f}" fill="#777">{html.escape(caption)}</text></svg>'
    )


def _cell(cell: dict[str, Any], *, is_last: bool, is_round: bool) -> str:
    piece = cell["piece"]
    ground = "#f0d060" if is_last else _GROUNDS[cell["home"]]
    drawn = (
        f'<rect x="-17.5" y="-17.5" width="35" height="35" rx="{18 * is_round}" fill="{ground}"/>'
    )
    label = {
        ".": "*" if "marked" in cell else cell["name"],
        "w": "",
        "b": "",
        "W": "2",
        "B": "2",
    }.get(piece, piece)
    if piece != ".":
        drawn += f'<circle r="14" fill="{_PIECES.get(piece.lower(), "#e0512b")}" stroke="#17181c"/>'
    ink = "#7c6d4c" if piece in ".W" else "#fff"
    return drawn + f'<text y="4" text-anchor="middle" fill="{ink}">{html.escape(label)}</text>'
