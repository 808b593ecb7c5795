"""Basilinda's solution as text and as JSON."""

from halma.basilinda import ARMY, strategy, value
from halma.cli import output

SIZES = range(ARMY + 1)


def print_solution(men: int | None, against: int | None, as_json: bool) -> None:
    """Prints every state, or those that the given army sizes select."""
    rows, columns = (SIZES if size is None else [size] for size in (men, against))
    values = {(a, b): value(a, b) for a in rows for b in columns}
    if as_json:
        states = [
            {
                "men": a,
                "against": b,
                "value": score,
                "strategy": [{"split": split, "probability": share} for split, share in strategy(a, b).items()],
            }
            for (a, b), score in values.items()
        ]
        output.print_json({"format": 1, "states": states})
        return
    print("men  against  value     how to stack the men, in spaces chosen at random")
    for (a, b), score in values.items():
        print(f"{a:>3}  {b:>7}  {score:.6f}  {describe_strategy(a, b)}")
    if men is None:
        print("\nThe value in percent, with the men down the side against those along the top:")
        print("   " + "".join(f"{b:>4}" for b in SIZES))
        for a in SIZES:
            print(f"{a:>3}" + "".join(f"{100 * values[a, b]:>4.0f}" for b in SIZES))


def describe_strategy(a: int, b: int) -> str:
    """The splits that are played, the most frequent first."""
    played = sorted(((split, share) for split, share in strategy(a, b).items() if share), key=lambda item: -item[1])
    return ", ".join(f"{'+'.join(map(str, split)) or 'captain'} ({share:.2%})" for split, share in played)
