"""Draws Basilinda's solution: python docs/images/basilinda.py > docs/images/basilinda.svg"""

from collections import Counter
from collections.abc import Iterator

from halma.basilinda import strategy, value

SIZES = range(19)
CELL = 24
SIDE = CELL * len(SIZES)
LEFT, TOP, GAP, BOTTOM = 52, 74, 68, 50
WINNING, LOSING = (70, 150, 215), (235, 130, 70)
STACK_COLOURS = ("#d5d5d5", "#27407b", "#2f9bbf", "#7ccf8f", "#f5d44c", "#f08f3c", "#c8372d")  # by number of stacks


def text(x: float, y: float, words: object, extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{extra}>{words}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def axes(left: int, title: str) -> Iterator[str]:
    yield text(left + SIDE / 2, 24, title, ' font-size="16" font-weight="bold"')
    yield text(left + SIDE / 2, TOP - 25, "the opponent's men", ' font-size="13"')
    yield text(-TOP - SIDE / 2, left - 30, "your men", ' font-size="13" transform="rotate(-90)"')
    for men in SIZES:
        yield text(left + (men + 0.5) * CELL, TOP - 7, men)
        yield text(left - 12, TOP + men * CELL + 16, men)


def values(left: int) -> Iterator[str]:
    yield from axes(left, "Your expected score, in percent")
    for a in SIZES:
        for b in SIZES:
            x, y, lead = left + b * CELL, TOP + a * CELL, 2 * value(a, b) - 1
            shade = (round(245 + (full - 245) * abs(lead)) for full in (WINNING if lead > 0 else LOSING))
            yield box(x + 1, y + 1, CELL - 2, CELL - 2, "#" + bytes(shade).hex())
            yield text(x + CELL / 2, y + 16, f"{100 * value(a, b):.0f}")


def strategies(left: int) -> Iterator[str]:
    yield from axes(left, "How often to make how many stacks")
    for a in SIZES:
        for b in SIZES:
            shares: Counter[int] = Counter()
            for split, share in strategy(a, b).items():
                shares[len(split)] += share
            x = left + b * CELL + 1.0
            for stacks, share in sorted((+shares).items()):
                yield box(x, TOP + a * CELL + 1, share * (CELL - 2), CELL - 2, STACK_COLOURS[stacks])
                x += share * (CELL - 2)
    for stacks, colour in enumerate(STACK_COLOURS):
        x, width = left + stacks * SIDE / len(STACK_COLOURS), SIDE / len(STACK_COLOURS)
        yield box(x + 1, TOP + SIDE + 12, width - 2, 12, colour)
        yield text(x + width / 2, TOP + SIDE + 38, {0: "captain", 1: "1 stack"}.get(stacks, f"{stacks} stacks"))


if __name__ == "__main__":
    width, height = LEFT + 2 * SIDE + GAP + 16, TOP + SIDE + BOTTOM
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"')
    print(' font-family="Helvetica, Arial, sans-serif" font-size="11" text-anchor="middle" fill="#222">')
    print("<title>Basilinda under perfect play</title>", box(0, 0, width, height, "#fff"), sep="\n")
    print(*values(LEFT), *strategies(LEFT + SIDE + GAP), "</svg>", sep="\n")
