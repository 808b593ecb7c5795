"""`halma analyse`: the best move in a position, or the mistakes of a game."""

import enum
from pathlib import Path
from typing import Annotated

import halma
from halma import ArgumentError, FileError
from halma.cli import files, options, output, paths, seating
from halma.cli.parser import Option
from halma.files import write_text
from halma.records import csci561_input

_POSITION, _GAME = "For a position", "For a whole game"


class Format(str, enum.Enum):
    TEXT = "text"
    JSON = "json"
    CSCI561 = "csci561"


def analyse(
    reading: files.Reading,
    flags: options.Thinking,
    file: files.File = None,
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
) -> None:
    """Find the best move in a position, or the mistakes in a game."""
    from halma.cli import position_report, thinking

    if as_json and form not in (None, Format.JSON):
        raise ArgumentError("give --json or --format, not both")
    form = Format.JSON if as_json else form or Format.TEXT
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
