"""`halma play`: a game at the terminal, for any mix of people and engines."""

import datetime
import random
from pathlib import Path
from typing import Annotated

import halma
from halma import ArgumentError, StateError, seat_letter
from halma.cli import files, options, paths, seating
from halma.cli.parser import Option
from halma.cli.seating import Player
from halma.records import scan

_PLAYERS_HELP = (
    "Who plays, with commas between: a name, human, engine or engine:LEVEL. B=Ann gives a seat. Engines fill the rest."
)
_ADDED_RULE = "A full goal wins, even with an opponent's piece in it (win=filled). For the plain rules, add win=all."


def play(
    reading: files.Reading,
    flags: options.Thinking,
    file: files.File = None,
    variant: options.Variant = None,
    fen: options.Fen = None,
    players: Annotated[str | None, Option(help=_PLAYERS_HELP, show_default="human")] = None,
    seat: Annotated[str | None, Option(help="Your seat, such as A, or several.", show_default="by lot")] = None,
    level: Annotated[int | None, Option(help="The engines' strength, from 1 to 10.", show_default="10")] = None,
    book: Annotated[str | None, Option(metavar="BOOK", help="The engines' opening book, such as halma.")] = None,
    variety: Annotated[float, Option(help="By how many moves a book move may be worse than the best.")] = 0,
    resume: Annotated[bool, Option(help="Go on with the latest unfinished game.")] = False,
    save: Annotated[str | None, Option(metavar="FILE", help="Keep the game in this new file.")] = None,
    clock: options.Clock = None,
    seed: options.Seed = None,
    ply: options.Ply = None,
) -> None:
    """Play a game in the terminal, or go on with a saved one."""
    from halma.cli import autosave, thinking, turns
    from halma.cli.session import Session
    from halma.cli.timekeeper import Timekeeper

    if file == "-":
        raise ArgumentError("play reads your moves from standard input, so the game has to come from a file")
    if resume:
        if file is not None or fen is not None:
            raise ArgumentError("--resume finds the game by itself, so give no file or --fen with it")
        file, variant = str(autosave.latest_unfinished(None if variant is None else halma.Rules(variant))), None
    loaded = files.open_game(file, variant, fen, reading)
    record = files.cut_at(loaded.record, ply)
    named = record.game.rules
    table = thinking.find_table(named, flags.table, flags.no_table)
    proof = thinking.find_proof(named, flags.proof)
    if file is None and not (table or proof):  # those hold only under the rules that were solved
        record = halma.Record(halma.Game(named.for_match(), fen))
        table = thinking.find_table(record.game.rules, None, flags.no_table)
    if result := record.result:
        raise StateError(f"the game is over: {result}" + ("; --ply N goes on from before the end" if file else ""))

    lot = random.Random(seed)
    seated, greeting = _seat_players(record, players, seat, level, lot)
    names = {seat_letter(index): player.name for index, player in enumerate(seated)}
    replaced = [Player.recorded(old) for tag, old in record.tags.items() if old and names.get(tag, old) != old]
    same_game = ply is None and loaded.kind == "record" and not any(player.is_person for player in replaced)
    same_game = same_game and record.is_plain  # taking a move back would drop its variations and marks
    same_game = same_game and not loaded.encoding_assumed
    record.tags |= names
    record.tags.setdefault("Date", datetime.date.today().isoformat())
    timekeeper = Timekeeper.of(record, options.clock_of(clock), afresh=ply is not None)
    limits = thinking.Limits.checked(flags, default_time=timekeeper.clocks[0] if timekeeper else 1.0)

    openings = None if book is None else halma.Book(book)
    if openings:
        openings.moves(record.game)  # refuses rules that it does not fit

    def make_engine(level: int) -> halma.Engine:
        perfect, own = table if level == seating.TOP_LEVEL else None, lot.getrandbits(63)
        return halma.Engine(
            flags.threads,
            flags.hash_mb,
            level=level,
            seed=own,
            table=perfect,
            evaluation=flags.evaluation,
            proof=proof,
            book=openings,
            variety=variety,
        )

    engines = thinking.Engines(make_engine, limits, record.game)
    path = None if save is None or paths.same_file(save, file) else paths.unused_path(save)
    if path is None and file and same_game and _holds_one_game(file, variant, reading.encoding):
        path = Path(file)
    session = Session(record, seated, table, autosave.Autosave(path), timekeeper)
    session.news = [greeting] if record.game.rules == named else [greeting, _ADDED_RULE]
    turns.run(session, engines)


def _holds_one_game(file: str, variant: str | None, encoding: str | None) -> bool:
    if not Path(file).is_file():  # a pipe cannot be read again
        return False
    records = scan(file, variant, encoding=encoding)
    return next(records, None) is not None and next(records, None) is None


def _seat_players(
    record: halma.Record, players: str | None, seat: str | None, level: int | None, lot: random.Random
) -> tuple[list[Player], str]:
    """The player in each seat, and a line that tells them."""
    seats = record.game.rules.players
    engine = Player.engine(seating.TOP_LEVEL if level is None else level)
    names = [record.tags.get(seat_letter(index), "") for index in range(seats)]
    if players is None and seat is None and any(names):
        seated = seating.told_apart([Player.recorded(name) for name in names])
        seated = [player if player.is_person or level is None else engine for player in seated]
        lead = "The game goes on"
    else:
        entries = seating.entries_of(players, seat)
        seated = seating.assign(entries, seats, engine, lot)
        by_lot = len(set(seated)) > 1 and any("=" not in entry for entry in entries)
        lead = "Seats by lot" if by_lot else "Seats"
    return seated, f"{lead}: {', '.join(player.in_seat(index) for index, player in enumerate(seated))}."
