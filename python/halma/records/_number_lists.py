"""Finds moves that are written as numbers in a text, and puts the squares' names in their place."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from halma import _core
from halma._support import _checks
from halma.errors import HalmaError
from halma.records._lines import LineError
from halma.records._numberings import Key, parse_examples

PASS = "pass"
_FILLERS = "from|to|(?:move|jump|hop|step)(?:s|d|ed)?|chose|action|point|white|black|red|blue|green"

# Tags, comments, marks and line ends pass through. What lies between them may be moves.
_ASIDE = re.compile(
    r"""(\r\n?|\n|\[\s*[a-z]\w*\s*"(?:\\.|[^"\\\r\n])*"\s*\]|[!?]+|\$\d+"""
    r"""|\{(?!\s*-?\d+\s*[,;][-\d\s,;]*\})[^{}]*\}"""  # but {2, 3} is a square or a move
    rf"""|(?:[#%]|//|;(?=[ \t]*[a-z][a-z])(?![ \t]*(?:pass|(?:player|row|col|{_FILLERS})\W*(?:\d|from))))[^\r\n]*)""",
    re.I,
)
_SET_UP = re.compile(r"""\[\s*(?:variant|fen)\s*"|(?:\w+[:= ]+){0,2}\w+/\w+/\w+/""", re.I)
_NUMBERING = re.compile(r"(?:[#%]+|//)\s*numbering[\s:]+(\w+\s*=.*)", re.I)
_RESULT = re.compile(r"(?:\*|(?:[01]-)*(?:1/2|½)(?:-(?:1/2|½|0))+)\s*$")
_RESULT_TAG = re.compile(r'\[\s*result\s*"([01](?:-[01])+)"', re.I)
_COUNTER = re.compile(r"^\s*(?:move|turn|ply|step)?\s*(\d{1,6})(?:\)|:(?=\s))|(?<![\d,])(\d{1,6})\.+(?=\s*\S)", re.I)
_WORDS = re.compile(
    r"\bp(?:layer)?\s*\d\b|\b[a-fw]:|^\s*[a-fw]\b|\b[xyqr][12]\b|\b(?:[xyzqrs]|row|col)\s*=|(?<=\d)x(?=\d)"
    rf"|(?<![a-z])(?:{_FILLERS})",
    re.I,
)
_TOKEN = re.compile(r"(?:(?<![\d)\]])-)?\d{1,3}(?!\d)|pass", re.I)
_PUNCTUATION = re.compile(r"""[\s,;:|/_(){}\[\]"'=<>→\-\ufeff\u200b\x1a]*|\s*(?:```\w*|sep=.?)\s*""")
_DASHES = str.maketrans("–—−", "---")
_MOST_TITLE_LINES = 4


@dataclass
class Stretch:
    """The numbers and passes of a line, or of its part between two comments."""

    part: int
    line: int
    tokens: list[int | str]


@dataclass
class NumberList:
    """One game."""

    set_up: str  # the lines that give its variant and first position
    stretches: list[Stretch] = field(default_factory=list)
    counter: int | None = None


class NumberedText:
    def __init__(self, text: str) -> None:
        self.games: list[NumberList] = []
        self.examples: dict[str, Key] = {}  # from a "# numbering" line
        self.passes_end_chains = "=>" in text  # as in OpenSpiel
        self._parts = _ASIDE.split(text)
        self._variant_line = self._set_up = self._result = ""
        self._is_open = False
        self._read()

    def with_moves(self, moves: Iterator[tuple[int, str]]) -> bytes:
        """The text with these moves in those parts, and on the same lines as before."""
        parts = self._parts.copy()
        for part, found in itertools.groupby(moves, lambda move: move[0]):
            parts[part] = " ".join(["", *(move for _, move in found), parts[part]])
        return "".join(parts).encode(errors="surrogatepass")

    def _read(self) -> None:
        line, titles = 1, 0
        for index, part in enumerate(self._parts):
            text = part.strip("\ufeff \t")
            try:
                is_known = self._read_set_up(index, text) or index % 2 == 1 or self._read_moves(index, line, text)
            except HalmaError as error:
                raise LineError.at(line, error) from None
            if not is_known and self.games:
                raise LineError.at(line, f"cannot read {_checks.shown(text)} among moves that are written as numbers")
            titles += not is_known
            if titles > _MOST_TITLE_LINES:
                return
            line += len(re.findall(r"\r\n?|\n", part))

    def _read_set_up(self, index: int, text: str) -> bool:
        if found := _NUMBERING.match(text):
            self.examples, self._parts[index] = parse_examples(found[1]), ""
            return True
        if _core.variant_in_line(text.encode(errors="replace").decode()) is not None:
            self._variant_line = text + "\n"
        elif _SET_UP.match(text):
            self._set_up += text + "\n"
        elif index % 2 == 0 or not text.startswith("["):
            return False
        elif found := _RESULT_TAG.match(text):
            self._result = found[1]
        self._is_open = False
        return True

    def _read_moves(self, index: int, line: int, text: str) -> bool:
        text = unicodedata.normalize("NFKC", text.replace("½", "1/2")).translate(_DASHES)
        # 1-0 may be a move, so it is a result only where a tag says so.
        ending = _RESULT.search(text[-40:]) or (self._result and re.search(rf"(?<!\S){self._result}$", text))
        result = ending[0] if ending else ""
        text = text.removesuffix(result)
        counters = [int(first or other) for first, other in _COUNTER.findall(text)]
        text = _WORDS.sub(" ", _COUNTER.sub(" ", text))
        if not _PUNCTUATION.fullmatch(_TOKEN.sub("", text)):
            return False
        tokens = [PASS if token.isalpha() else int(token) for token in _TOKEN.findall(text)]
        if len(tokens) < 2 and not self.games and _WORDS.search(self._parts[index]):  # a title, or a table's head
            self._parts[index] = self._parts[index] if tokens else f"{{{self._parts[index]}}}"
            return not tokens
        if tokens:
            self._add(Stretch(index, line, tokens), counters)
        self._parts[index] = result
        if result:
            self._is_open, self._set_up, self._result = False, "", ""
        return True

    def _add(self, stretch: Stretch, counters: list[int]) -> None:
        if not self._is_open:
            self.games.append(NumberList(self._variant_line + self._set_up))
            self._is_open, self._set_up = True, ""
        game = self.games[-1]
        game.stretches.append(stretch)
        for counter in counters:  # so that no square is taken for one
            if game.counter is not None and counter - game.counter not in (0, 1):
                raise HalmaError(f"move {counter} cannot follow move {game.counter}; end each game with *")
            game.counter = counter
