"""`halma match`: plays players against each other."""

import reprlib
from typing import TYPE_CHECKING, Annotated

import halma
from halma.cli import options, output
from halma.cli.parser import Argument, Option

if TYPE_CHECKING:
    from halma.match import MatchResult

_PLAYERS_HELP = f"One for each seat, or two: the first against copies of the second. {options.PLAYER_FORMS}"


def match(
    contest: options.Contest,
    players: Annotated[list[str], Argument(help=_PLAYERS_HELP, metavar="PLAYER")],
    games: Annotated[int, Option(help="How many games to play; with --sprt, the most.")] = 100,
    sprt: Annotated[
        str | None, Option(help="Stop once one of two Elo differences is accepted.", metavar="ELO0,ELO1")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Play a match between our engine, UGI programs, course agents and Python bots."""
    with output.Progress("starting", total=games) as bar:

        def show(so_far: "MatchResult") -> None:
            test = f"  LLR {so_far.sprt.llr:.2f}" if so_far.sprt else ""
            standing = f"+{so_far.wins} ={so_far.draws} -{so_far.losses}  {so_far.score:.1%}{test}"
            bar.update(completed=len(so_far.games), description=standing)

        hypotheses = None if sprt is None else _hypotheses(sprt)
        result = halma.play_match(players, games=games, sprt=hypotheses, on_progress=show, **contest.keywords())
    if as_json:
        output.print_json(result.to_dict())
    else:
        print(result)


def _hypotheses(text: str) -> tuple[float, float]:
    try:
        elo0, elo1 = map(float, text.strip("[]() ").replace(",", " ").split())
    except ValueError:
        raise halma.ArgumentError(f"--sprt takes two Elo differences, such as 0,10, not {reprlib.repr(text)}") from None
    return elo0, elo1
