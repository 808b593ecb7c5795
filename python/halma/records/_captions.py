"""What the lines of text around a diagram say about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from halma.errors import HalmaError
from halma.records._hints import CORNER, rules_named, variant_line
from halma.records._lines import REMARK, Line, LineError
from halma.rules import Rules

_OUTCOME = r"(?P<outcome>(?:[A-F](?: and [A-F])? wins?|draw|no winner) \([a-z _]+\)), with "
_STATE = rf"(?P<own>)(?:{_OUTCOME})?(?:\W )?(?P<turn>[A-F]) (?:to move|next)"
# The forms that halma and OpenSpiel write, and then some that people do.
_FORMS = [
    re.compile(form, re.I)
    for form in (
        rf"{_STATE} \(move (?P<move>\d{{1,10}})(?:, the last reply)?\)",
        rf"(?P<variant>\S+), move (?P<move>\d{{1,10}}): {_STATE}",
        r"player 1 started (?P<corners>[a-z-]+(?: and player 2 [a-z-]+)?)",
        r"player: (?P<seat>[0-5])",
        r"(?:player )?(?P<turn>\w+) to (?:move|play)(?: \(move (?P<move>\d{1,10})\))?\.?",
        r"(?:it is |it's )?(?:player )?(?P<turn>\w+)['’]s (?:turn|move)\.?",
        r'\[variant "(?P<variant>[^"]+)"\]',
        r"(?:turn|to move) ?[:=] ?(?:player )?(?P<turn>[a-z]+)",
        r"move(?: number)? ?[:= ] ?(?P<move>\d{1,10})",
    )
]


@dataclass
class Caption:
    rules: Rules | None = None
    turn: str | None = None  # as the file names the player
    turn_text: str = ""
    seat: int | None = None
    move_number: int | None = None
    corners: tuple[str, ...] = ()
    outcome: str | None = None
    is_own: bool = False  # whether halma has drawn the board
    comments: list[str] = field(default_factory=list)
    unread: list[int] = field(default_factory=list)  # the lines among those that are not marked as comments


def read_caption(notes: Sequence[Line]) -> Caption:
    caption = Caption()
    for number, line in notes:
        try:
            _read_line(caption, number, line)
        except HalmaError as error:  # noqa: PERF203
            raise LineError.at(number, error) from None
    return caption


def _read_line(caption: Caption, number: int, line: str) -> None:
    if rules := variant_line(line):
        caption.rules = rules
        return
    remark = REMARK.match(line)
    text = remark[1] if remark else line
    plain = " ".join(text.split()).strip('";, ')
    if not (found := next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)):
        caption.comments += filter(None, [text])
        caption.unread += [] if remark else [number]
        return
    said = {name: value for name, value in found.groupdict().items() if value is not None}
    caption.is_own |= "own" in said
    if "turn" in said:
        caption.turn, caption.turn_text = said["turn"], text
    if "variant" in said:
        caption.rules = rules_named(said["variant"])
    if "seat" in said:
        caption.seat = int(said["seat"])
    if "move" in said:
        caption.move_number = int(said["move"])
    if "corners" in said:
        caption.corners = tuple(CORNER.findall(said["corners"].lower()))
    if "outcome" in said:
        caption.outcome = said["outcome"]
