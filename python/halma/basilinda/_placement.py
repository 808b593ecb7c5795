"""One side's nine spaces, and how they are typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Set

from halma._support import _checks, _stored
from halma.basilinda._rules import CANNON, CANNONS, CAPTAIN, MEN_IN_BATTLE, SPACES, Content, Split, men_due
from halma.errors import MoveError


class Placement:
    """What one side puts in its nine spaces: `C` a cannon, `K` the captain, a number of men, or `.` nothing.

    It is made from text or from nine values. Whether it suits an army of some size is for the `Game` to say.

    >>> Placement("c, 3, ., c, 2, ., 1, c, .")
    Placement('C 3 . C 2 . 1 C .')
    >>> Placement(["C", 3, 0, "C", 2, 0, 1, "C", 0]).split
    (3, 2, 1)
    >>> Placement("C 3 . C 2 . 1 . .")
    Traceback (most recent call last):
    halma.errors.MoveError: illegal placement: exactly 3 cannons have to be placed, not 2
    """

    __slots__ = ("_spaces",)
    _spaces: tuple[Content, ...]

    def __init__(self, fields: "Placement | str | Iterable[int | str]") -> None:
        if isinstance(fields, Placement):
            self._spaces = fields._spaces
            return
        texts = _fields_of_text(fields) if isinstance(fields, str) else _fields_of_values(fields)
        if len(texts) != SPACES:
            raise _illegal(f"it takes one field for each of the {SPACES} spaces, not {len(texts)} (. is an empty one)")
        self._spaces = tuple(_content(text, space) for space, text in enumerate(texts, 1))
        if (cannons := self._spaces.count(CANNON)) != CANNONS:
            raise _illegal(f"exactly {CANNONS} cannons have to be placed, not {cannons}")
        if self._spaces.count(CAPTAIN) > 1:
            raise _illegal("a side has only one captain")

    @property
    def spaces(self) -> tuple[Content, ...]:
        """For each space "C", "K", or the number of men, which is 0 in an empty one."""
        return self._spaces

    @property
    def split(self) -> Split:
        """The sizes of the stacks of men, largest first, as in the keys of `strategy`."""
        return tuple(sorted((men for men in self._spaces if isinstance(men, int) and men), reverse=True))

    def __str__(self) -> str:
        return " ".join(str(content or ".") for content in self._spaces)

    def __repr__(self) -> str:
        return f"Placement({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._spaces == other._spaces if isinstance(other, Placement) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._spaces)

    def __getstate__(self) -> dict[str, object]:
        return _stored.pack(spaces=str(self))

    def __setstate__(self, state: object) -> None:
        Placement.__init__(self, *_stored.unpack(state, "spaces"))


PlacementLike = Placement | str | Iterable[int | str]


def counted_men(number: int) -> str:
    return "1 man" if number == 1 else f"{number or 'no'} men"


def check_against_army(placement: Placement, army: int) -> None:
    placed, due = sum(placement.split), men_due(army)
    if army and CAPTAIN in placement.spaces:
        raise _illegal(f"the captain is placed only when no men are left, and this side has {counted_men(army)}")
    if not army and (placed or CAPTAIN not in placement.spaces):
        raise _illegal("a side with no men left places the captain (K), and no men")
    if placed != due:
        all_left = " (all that are left)" if due < MEN_IN_BATTLE else ""
        raise _illegal(f"{counted_men(due)}{all_left} {'has' if due == 1 else 'have'} to be placed, not {placed}")


def _illegal(rule: str) -> MoveError:
    return MoveError(f"illegal placement: {rule}")


def _fields_of_text(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).strip().lstrip("\ufeff")
    if "," not in text:
        fields = text.split()
        return list(text) if len(fields) == 1 and len(text) == SPACES else fields
    # Nothing between two commas is an empty space. So is nothing after the last, unless the row is full without it.
    fields = [field for cell in text.removesuffix(",").split(",") for field in cell.split() or ["."]]
    return [*fields, "."] if text.endswith(",") and len(fields) == SPACES - 1 else fields


def _fields_of_values(values: Iterable[object]) -> list[str]:
    expected = "text or a sequence of nine fields"
    if isinstance(values, Mapping | Set):
        raise _checks.WrongTypeError.of("a placement", expected, values)
    return [
        field if isinstance(field, str) else str(_checks.integer("the men in a space", field, 0, MEN_IN_BATTLE))
        for field in _checks.items("a placement", values, expected, 10 * SPACES)
    ]


def _content(field: str, space: int) -> Content:
    symbol = field.strip().upper()
    if symbol == CANNON:
        return CANNON
    if symbol == CAPTAIN:
        return CAPTAIN
    if symbol in (".", "-"):
        return 0
    if re.fullmatch("[0-9]{1,9}", symbol):
        return int(symbol)
    rule = "a field is C (a cannon), K (the captain), a number of men or . (nothing)"
    if re.fullmatch("[CK0-9+]+", symbol):
        if CANNON in symbol:
            rule = "a cannon stands alone in its space"
        elif CAPTAIN in symbol:
            rule = "the captain stands alone in his space"
    raise _illegal(f"{rule}, but space {space} has {_checks.shown(field)}")
