"""A match's result as text."""

from collections import Counter

from halma.match._results import MatchResult, Sprt, Standing

_FORFEITS_SHOWN = 5


def report(result: MatchResult) -> str:
    count = len(result.games)
    resumed = f" ({result.resumed} from an earlier run)" if result.resumed else ""
    endings = Counter(game.reason.replace("_", " ") for game in result.games).most_common()
    lines = [
        f"{result.variant}: {count} {'game' if count == 1 else 'games'}{resumed}, seed {result.seed}",
        "",
        *_table(result),
        "",
        _verdict(result),
        *([_test(result.sprt)] if result.sprt else []),
        f"Ended by: {', '.join(f'{reason} {games}' for reason, games in endings)}",
        *_forfeits(result),
    ]
    return "\n".join(lines)


def _table(result: MatchResult) -> list[str]:
    measure = "score" if result.sides == 2 else "first"
    heading = ["player", "wins", "draws", "losses", "forfeits", measure, "95% interval", "ms a move", "longest"]
    rows = [heading, *map(_row, result.players)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]


def _row(player: Standing) -> list[str]:
    return [
        player.name,
        *map(str, (player.wins, player.draws, player.losses, player.forfeits)),
        f"{player.score:.1%}",
        "{:.1%} to {:.1%}".format(*player.score_interval),
        f"{1000 * player.time.per_move:.2f}",
        f"{1000 * player.time.longest:.2f}",
    ]


def _verdict(result: MatchResult) -> str:
    name = result.players[0].name
    if result.elo is None or result.elo_interval is None:
        return f"{name} came first in {result.score:.1%}; an even share is {1 / result.sides:.1%}"
    elo, low, high = (f"{round(value, 0) + 0.0:+.0f}" for value in (result.elo, *result.elo_interval))
    return f"Elo of {name}: {elo} (95% interval {low} to {high})"


def _test(sprt: Sprt) -> str:
    verdicts = {"H1": f"H1 accepted ({sprt.elo1:+g})", "H0": f"H0 accepted ({sprt.elo0:+g})", None: "undecided"}
    return (
        f"SPRT of Elo {sprt.elo0:+g} against {sprt.elo1:+g}: {verdicts[sprt.accepted]},"
        f" LLR {sprt.llr:.2f} (bounds {-sprt.bound:.2f} and {sprt.bound:.2f})"
    )


def _forfeits(result: MatchResult) -> list[str]:
    names = [player.name for player in result.players]
    lines = [
        f"Game {game.number}: {names[game.seating[forfeit.seat]]} forfeits: {forfeit}"
        for game in result.games
        if (forfeit := game.forfeit)
    ]
    hidden = len(lines) - _FORFEITS_SHOWN
    return [*lines[:_FORFEITS_SHOWN], f"... and {hidden} more"] if hidden > 0 else lines
