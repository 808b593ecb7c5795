"""`halma analyse` on one position: the search as it deepens, and the best moves."""

from collections.abc import Sequence

from halma import Clock, Engine, Game, Line, Proof, SearchResult, Table, seat_letter
from halma.cli import describe, output, startup
from halma.cli.thinking import Limits, score_json, verdict_json
from halma.records import csci561_output

_STARTUP_MARGIN = 1.3  # for the exit, and for a machine that gets busier
_SPARE_MOVES, _STEPS_A_MOVE = 10, 2.2  # they make a long game of it, which errs toward saving time
_MOST_SINGLE_SECONDS = 5
_MOST_GAME_SECONDS = 500


def csci561_clock(game: Game, mode: str, seconds_left: float) -> Clock:
    """What is left for thinking, since the tournament's clock also runs while Python starts, for every move."""
    single = mode == "SINGLE"
    starts = 1 if single else _SPARE_MOVES + game.distance_to_go(game.turn) / _STEPS_A_MOVE
    usable = max(0.0, seconds_left - starts * _STARTUP_MARGIN * startup.seconds())
    return Clock(min(usable, _MOST_SINGLE_SECONDS), moves_to_go=1) if single else Clock(min(usable, _MOST_GAME_SECONDS))


def report(game: Game, engine: Engine, limits: Limits, lines: int, judge: Table | Proof | None, form: str) -> None:
    """Searches and prints. After a Ctrl-C, the last complete depth is the answer."""
    found: list[SearchResult] = []

    def on_progress(result: SearchResult) -> None:
        if form == "text":
            if not found:
                _print_position(game)
                header = f"{'depth':>5} {'score':>17} {'expects':>7} {'nodes':>13} {'time':>7}  line"
                output.console().print(header, style="bold")
            score = f"{result.score!s:>17} {result.score.expectation:>7.0%}"
            figures = f"{result.depth:>5} {score} {result.nodes:>13,} {result.time:>7.2f}"
            print(f"{figures}  {_moves(result.pv)}", flush=True)
        found.append(result)

    interrupted, is_solved = False, isinstance(judge, Table)
    try:
        best = engine.search(game, **vars(limits), lines=lines, on_progress=None if is_solved else on_progress)
    except KeyboardInterrupt:
        if not found:
            raise
        best, interrupted = found[-1], True
    if form == "csci561":
        print(csci561_output(game, best.move), end="")
    elif form == "json":
        output.print_json(_as_json(game, best, judge))
    else:
        if not found:
            _print_position(game)
        else:
            print()
        _print_answer(game, best, judge)
    if interrupted:
        raise KeyboardInterrupt


def _moves(moves: Sequence[object]) -> str:
    return " ".join(map(str, moves))


def _print_position(game: Game) -> None:
    from halma.cli import board  # it loads rich, which the other formats do without

    out = output.console()
    rows = board.draw(game, out)
    for row in rows if not out.is_terminal else ():
        row.rstrip()
    out.print(*rows, "", sep="\n")
    out.print(board.status(game, out), "", sep="\n")


def _print_answer(game: Game, best: SearchResult, judge: Table | Proof | None) -> None:
    value = str(best.score)
    verdicts = judge.verdicts(game) if judge else {}
    if verdicts:
        rows = [(str(move), verdict.words) for move, verdict in verdicts.items()]
        title = f"verdict of the {'solved table' if isinstance(judge, Table) else 'proof'}"
        output.print_columns([("move", title), *rows], "<<")
        print(f"\nbest line: {_moves(best.pv)}")
        if best.move in verdicts:
            value = verdicts[best.move].words
    elif judge:
        print("The proof has no verdict on any move here.\n")
    if len(best.lines) > 1 and not isinstance(judge, Table):
        lines = [
            (str(rank), str(line.score), f"{line.score.expectation:.0%}", _moves(line.pv))
            for rank, line in enumerate(best.lines, 1)
        ]
        output.print_columns([("", "score", "expects", "line"), *lines], ">>><")
        print()
    output.console().print(f"best move: {describe.chain(game, best.move)} ({value})", style="bold")


def _line_json(game: Game, line: Line) -> dict[str, object]:
    return {
        "move": str(line.move),
        "chain": describe.chain(game, line.move),
        "score": score_json(line.score),
        "pv": [str(move) for move in line.pv],
    }


def _as_json(game: Game, best: SearchResult, judge: Table | Proof | None) -> dict[str, object]:
    verdicts = judge and {str(move): verdict_json(verdict) for move, verdict in judge.verdicts(game).items()}
    return {
        "variant": str(game.rules),
        "fen": game.fen(),
        "turn": seat_letter(game.turn),
        **_line_json(game, best),
        "depth": best.depth,
        "nodes": best.nodes,
        "time": best.time,
        "lines": [_line_json(game, line) for line in best.lines],
        "verdict": verdict_json(judge.probe(game) if judge else None),
        "verdicts": verdicts,
    }
