"""Runs a game at the terminal, turn by turn."""

import shlex

import halma
from halma import HalmaError, seat_letter
from halma.cli.prompt import Prompt
from halma.cli.screen import Screen
from halma.cli.session import Session
from halma.cli.thinking import Engines
from halma.cli.timekeeper import OutOfTime
from halma.records import Result


def run(session: Session, engines: Engines) -> None:
    """Plays until the game or the input ends. However it stops, the game is saved."""
    screen = Screen(session.players, session.timekeeper)
    prompt = Prompt(session, screen, engines)
    if any(player.is_person for player in session.players):
        session.news.append("Type a move, a piece's square to see where it can go, or help.")
    try:
        while not (prompt.has_quit or session.record.result):
            try:
                _take_turn(session, screen, prompt, engines)
            except OutOfTime:  # noqa: PERF203
                screen.say("")
                session.end_with(Result.forfeit(session.game, session.game.turn, "out of time"))
    except (EOFError, KeyboardInterrupt) as stop:
        screen.say("")
        if isinstance(stop, KeyboardInterrupt):
            raise
    else:
        if result := session.record.result:
            prompt.show()
            screen.say(*session.final_words(result), style="bold")
    finally:
        _leave(session, screen)


def _take_turn(session: Session, screen: Screen, prompt: Prompt, engines: Engines) -> None:
    game, timekeeper, plies = session.game, session.timekeeper, len(session.game.moves)
    player = session.players[game.turn]
    if prompt.is_stale and (player.is_person or screen.live):
        prompt.show()
    if player.level is not None:
        with screen.thinking(f"{seat_letter(game.turn)} is thinking", paced=True), session.on_the_clock():
            move = engines.search(player.level, game, timekeeper.clocks[game.turn] if timekeeper else None).move
        session.play(move)
    elif (forced := game.legal_moves()[0]).is_pass:
        session.play(forced)
    else:
        reading = f" {timekeeper.reading(game.turn)}" if timekeeper else ""
        with session.on_the_clock():
            line = screen.ask(f"{game.move_number}. {seat_letter(game.turn)}{reading}> ")
        try:
            prompt.obey(line)
        except HalmaError as error:
            prompt.complain(str(error))
    prompt.is_stale |= len(game.moves) != plies
    if len(game.moves) > plies and not screen.live:
        screen.say(*session.news)
        session.news = []


def _leave(session: Session, screen: Screen) -> None:
    if session.is_unsaved:
        session.save()
    if session.is_unsaved:
        screen.say("The game could not be saved, so here is its record:", "")
        print(halma.dumps(session.record), end="")
    elif (path := session.autosave.path) and path.exists():
        advice = "To review it: halma analyse" if session.record.result else "To go on: halma play"
        screen.tell_path(f"The game is saved. {advice} {shlex.quote(str(path))}")
