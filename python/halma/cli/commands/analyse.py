"""`halma analyse`: the best move in a position or the mistakes of a game, for one or for many."""

import contextlib
import enum
import functools
import itertools
from pathlib import Path
from typing import Annotated

import halma
from halma import ArgumentError, FileError
from halma.cli import bulk_report, files, options, output, paths, seating
from halma.cli.parser import Argument, Option
from halma.files import is_stream, write_text
from halma.records import csci561_input, scan

_POSITION, _GAME = "For a position", "For a whole game"
_FIRST_LOOK = 16_384  # bytes


class Format(str, enum.Enum):
    TEXT = "text"
    JSON = "json"
    CSCI561 = "csci561"


def analyse(
    reading: files.Reading,
    flags: options.Thinking,
    spread: bulk_report.Spread,
    names: Annotated[
        list[str] | None, Argument(metavar="FILE", help=f"{files.FILE_HELP} Or several, or a folder.")
    ] = None,
    variant: options.Variant = None,
    fen: options.Fen = None,
    as_json: options.Json = False,
    form: Annotated[Format | None, Option("--format", help="csci561 prints a tournament's output.txt.")] = None,
    ply: options.Ply = None,
    lines: Annotated[int | None, Option(help="How many moves to rank.", group=_POSITION)] = None,
    seat: Annotated[str | None, Option(help="Whose lead to plot.", show_default="A", group=_GAME)] = None,
    plot: Annotated[str | None, Option(metavar="FILE", help="Write the plot as SVG.", group=_GAME)] = None,
    annotate: Annotated[
        str | None,
        Option(metavar="FILE", help="Write the record with its marks.", group=_GAME),
    ] = None,
    all_positions: Annotated[bool, Option("--all", help="Score every position.", group=bulk_report.GROUP)] = False,
    all_games: Annotated[
        bool, Option("--review", help="Review every game, and sum up each player.", group=bulk_report.GROUP)
    ] = False,
) -> None:
    """Find the best move in a position or the mistakes in a game, for one or for many."""
    from halma.cli import position_report, thinking

    if as_json and form not in (None, Format.JSON):
        raise ArgumentError("give --json or --format, not both")
    form = Format.JSON if as_json else form or Format.TEXT
    for_one = {"--fen": fen, "--game": reading.game, "--ply": ply, "--lines": lines, "--seat": seat, "--plot": plot}
    for_one |= {"--annotate": annotate, "--format csci561": form is Format.CSCI561 or None}
    single = next((flag for flag, value in for_one.items() if value is not None), None)
    file, others = (names[0], names[1:]) if names else (None, [])
    if all_positions or all_games or others or spread != bulk_report.Spread() or (not single and _holds_many(file)):
        if single:
            raise ArgumentError(f"{single} is for one game or position, and this takes them all")
        if not names:
            raise ArgumentError("name the files or folders to analyse, or - for standard input")
        keywords = bulk_report.input_keywords(names, variant, reading) | bulk_report.engine_keywords(flags)
        make = functools.partial(halma.analyse_many, review=all_games, **keywords)
        bulk_report.run(make, spread, form is Format.JSON, None if all_games else bulk_report.SCORES)
        return

    in_place = file != "-" and paths.same_file(file, annotate)
    seen = paths.stamp(Path(str(file))) if in_place else None
    loaded = files.open_game(file, variant, fen, reading)
    record = files.cut_at(loaded.record, ply)
    game = record.game
    table = thinking.find_table(game.rules, flags.table, flags.no_table)
    proof = thinking.find_proof(game.rules, flags.proof)
    engine = halma.Engine(flags.threads, flags.hash_mb, table=table, evaluation=flags.evaluation, proof=proof)

    if not game.moves or ply is not None or form is Format.CSCI561:
        for flag, value in (("--seat", seat), ("--plot", plot), ("--annotate", annotate)):
            if value is not None:
                raise ArgumentError(f"{flag} is for a whole game, and this is one position")
        seconds: float | halma.Clock = 1.0
        if form is Format.CSCI561:
            csci561_input(game)  # refuses another board before the search
            if loaded.mode and loaded.seconds is not None:
                seconds = position_report.csci561_clock(game, loaded.mode, loaded.seconds)
        limits = thinking.Limits.checked(flags, default_time=seconds)
        position_report.report(game, engine, limits, 1 if lines is None else lines, table or proof, form.value)
        return

    from halma.cli import game_report

    if lines is not None:
        raise ArgumentError("--lines is for one position; choose it with --ply N or --ply last")
    plotted = 0 if seat is None else seating.seat_number(seat, game.rules.players)
    limits = thinking.Limits.checked(flags, default_time=0.2)
    if plot is not None:
        if paths.same_file(plot, file) or paths.same_file(plot, annotate):
            raise ArgumentError(f"--plot would write over the game in {plot}; choose another name")
        paths.picture_path(plot)
    if annotate is not None:
        (paths.writable_path if in_place else paths.unused_path)(annotate)
        if in_place:
            files.require_no_guess(loaded, annotate)
    if table:  # its verdicts need no search
        limits = thinking.Limits(None, 1, None)
    review = game_report.review(record, engine, limits)
    report = game_report.GameReport(review, plotted)
    try:  # the files first, since a reader of stdout may stop early
        if report.complete and plot is not None:
            write_text(plot, report.as_svg())
        if report.complete and annotate is not None:
            if in_place and paths.stamp(Path(annotate)) != seen:
                raise FileError(f"another program has changed {annotate} meanwhile, so it is not written over")
            halma.save(
                review.to_record(), annotate, index=loaded.index if in_place else None, encoding=reading.encoding
            )
    finally:
        if form is Format.JSON:
            output.print_json(report.as_json())
        else:
            report.show()
    if not report.complete:
        raise KeyboardInterrupt


def _holds_many(file: str | None) -> bool:
    """Whether this is a folder, a file of rows, or a list of positions. A stream cannot be looked at twice."""
    if file is None or file == "-" or is_stream(file):
        return False
    with contextlib.suppress(OSError, halma.HalmaError):  # which reading it in earnest will report
        if (path := Path(file)).is_dir() or path.suffix.lower() in (".parquet", ".jsonl"):
            return True
        with path.open("rb") as stream:
            entries = list(itertools.islice(scan(stream.read(_FIRST_LOOK)), 2))
        return len(entries) == 2 and not any(entry.record.game.moves for entry in entries)
    return False
