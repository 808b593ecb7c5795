"""What happens when the screen is lifted."""

from dataclasses import dataclass

from halma._support import _stored
from halma.basilinda._placement import Placement, counted_men
from halma.basilinda._rules import CAPTAIN, SPACES, loss
from halma.outcome import seat_letter


@dataclass(frozen=True)
class Outcome(_stored.Versioned):
    """The seat that won, or none if both captains died.

    >>> print(Outcome(winners=(0,)))
    A wins: B's captain is dead
    """

    winners: tuple[int, ...]

    @property
    def scores(self) -> tuple[float, float]:
        """By seat: 1 for a win, ½ for a draw and 0 for a loss."""
        return (float(0 in self.winners), float(1 in self.winners)) if self.winners else (0.5, 0.5)

    def __str__(self) -> str:
        if not self.winners:
            return "draw: both captains are dead"
        return f"{seat_letter(self.winners[0])} wins: {seat_letter(1 - self.winners[0])}'s captain is dead"


@dataclass(frozen=True)
class Battle(_stored.Versioned):
    """A settled battle, as `Game.play` reports it. Each pair is by seat.

    `losses` has the pieces that died in each of the nine spaces, where a dead captain counts 1. `men` has the men left.

    >>> from halma.basilinda import Game
    >>> battle = Game().play("C 3 . C 2 . 1 C .", "2 C C . 1 C 1 . 2")
    >>> battle.losses[1]
    (2, 0, 0, 0, 1, 0, 0, 0, 0)
    """

    placements: tuple[Placement, Placement]
    losses: tuple[tuple[int, ...], tuple[int, ...]]
    men: tuple[int, int]
    outcome: Outcome | None

    def __str__(self) -> str:
        lines = ["space  " + "".join(f"{space:>3}" for space in range(1, SPACES + 1))]
        for seat in (0, 1):
            letter, dead = seat_letter(seat), sum(self.losses[seat])
            pieces = "".join(f"{content or '.':>3}" for content in self.placements[seat].spaces)
            marks = "".join("  x" if lost else "   " for lost in self.losses[seat])
            if CAPTAIN in self.placements[seat].spaces:
                summary = f"the captain {'dies' if dead else 'lives'}"
            else:
                summary = f"loses {counted_men(dead)}, {self.men[seat] or 'none'} left"
            rows = [f"{letter}      {pieces}   {summary}", f"dead   {marks}".rstrip()]
            lines += rows if seat else rows[::-1]  # the two rows of pieces face each other
        return "\n".join(lines)


def after_losses(men: tuple[int, int], dead: tuple[int, int]) -> tuple[tuple[int, int], Outcome | None]:
    """The men left and the outcome, once each side has lost so many pieces. With no men, the piece is the captain."""
    standing = tuple(seat for seat in (0, 1) if dead[seat] <= men[seat])
    left = max(men[0] - dead[0], 0), max(men[1] - dead[1], 0)
    return left, None if len(standing) == 2 else Outcome(standing)


def settle(men: tuple[int, int], a: Placement, b: Placement) -> Battle:
    losses = tuple(map(loss, a.spaces, b.spaces)), tuple(map(loss, b.spaces, a.spaces))
    return Battle((a, b), losses, *after_losses(men, (sum(losses[0]), sum(losses[1]))))
