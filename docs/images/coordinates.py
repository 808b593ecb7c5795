"""Draws coordinates.svg: each hole of the star with its name, its index and its place in an array."""

from pathlib import Path

import halma

PITCH, MARGIN = 54, 36
TINTS = "#f6cfc9", "#c9dcf3"  # the homes of A and B

rules = halma.Rules("chinese-checkers")
width, height = (rules.centres.max(axis=0) * PITCH + 2 * MARGIN).round()
homes = {square: tint for seat, tint in enumerate(TINTS) for square in rules.home(seat)}
lines = [
    f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" role="img" fill="#2b2622"',
    ' font-family="system-ui, sans-serif" font-size="11" text-anchor="middle">',
    "<title>The holes of the star, each with its name, its index, and x and y</title>",
    '<rect width="100%" height="100%" rx="10" fill="#fff"/>',
]
for index, (square, (right, up)) in enumerate(zip(rules.squares, rules.centres, strict=True)):
    x, y = rules.xy(square)
    lines.append(
        f'<g transform="translate({MARGIN + right * PITCH:.0f},{height - MARGIN - up * PITCH:.0f})">'
        f'<circle r="25" fill="{homes.get(square, "#f3ecdf")}"/><text y="-8" font-weight="bold">{square}</text>'
        f'<text y="4">{index}</text><text y="16" fill="#6b6258">{x},{y}</text></g>'
    )
Path(__file__).with_suffix(".svg").write_text("\n".join([*lines, "</svg>\n"]), "utf-8")
