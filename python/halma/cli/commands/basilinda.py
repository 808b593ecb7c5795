"""`halma basilinda play` and `halma basilinda solve`."""

import enum
from pathlib import Path
from typing import Annotated

from halma import ArgumentError
from halma.cli import options
from halma.cli.parser import Argument, Option


class Against(str, enum.Enum):
    PERFECT = "perfect"
    EASY = "easy"
    HUMAN = "human"


def play(
    opponent: Annotated[
        Against, Option(help="Who plays B. With human, what you both type is hidden.")
    ] = Against.PERFECT,
    men: Annotated[
        tuple[int, int] | None, Option(metavar="A B", help="The armies at the start.", show_default="18 18")
    ] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the game after every battle.")] = None,
    seed: options.Seed = None,
) -> None:
    """Play against the computer, or against another person at this terminal."""
    from halma.basilinda import Game, Opponent
    from halma.cli.basilinda_play import Table

    if load and men:
        raise ArgumentError("--men starts a new game, so it cannot go with --load")
    game = Game.load(load) if load else Game(men) if men else Game()
    table = Table(game, None if opponent is Against.HUMAN else Opponent(opponent.value, seed), loaded_from=load)
    if save:
        table.save_to(save)
    table.play()


def solve(
    men: Annotated[int | None, Argument(help="Show only the states in which you have so many men.")] = None,
    against: Annotated[int | None, Argument(help="Show only the state against so many men.")] = None,
    as_json: options.Json = False,
) -> None:
    """Print the values and strategies of perfect play."""
    from halma.cli.basilinda_solve import print_solution

    print_solution(men, against, as_json)
