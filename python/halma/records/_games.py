"""Reads records, move lists and FENs. They share one grammar, in which everything is optional."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from halma import _checks
from halma.errors import FileError, HalmaError
from halma.game import Game
from halma.records._escapes import unescaped
from halma.records._hints import Hints, Loaded, plain_rules, rules_named, variant_line
from halma.records._limits import FORMAT_VERSION, MAX_GAME, MAX_PLIES, MAX_TAGS
from halma.records._lines import Line, LineError
from halma.records._record import RESERVED_TAGS, Record
from halma.records._result import UNFINISHED, read_result
from halma.rules import Rules

_DASH = "[-\u2010-\u2015\u2212\u2192]"
_SQUARE = "[a-z][0-9]{1,4}"
_POINTS = "(?:1/2|0[.]5|[01½])"
_IN_QUOTES = r'[^"\\]*(?:\\.[^"\\]*)*'
_TOKEN = re.compile(
    rf"""[\s,|"'“”\u200b]*(?:
      (?P<fen>(?:(?:position\s+)?fen\b[:=\s]*)?(?P<position>(?:[a-z0-9]+/){{3}}[a-z0-9/]*(?:\s+[a-z]\b(?:\s+\d+)?)?)
        (?:\s+moves\b)?)
    | (?P<move>{_SQUARE}(?:(?:\s*(?:{_DASH}{{1,2}}>?|>)\s*)?{_SQUARE}){{1,300}}(?![a-z0-9])|pass\b)
    | (?P<score>\*|{_POINTS}(?:\s?{_DASH}\s?{_POINTS}){{1,5}}(?![0-9]))
    | (?P<label>[0-9]+(?:\s*[.):…]+|(?=[\s,;|"]|$))|\.+(?![0-9])|…|[a-f]:|(?:{_DASH}|•)(?=\s))
    | (?P<squares>{_SQUARE}(?:[\s,]+{_SQUARE}(?![a-z0-9]|\s*{_DASH}))+)
    | (?P<glyph>[!?]+|\$[0-9]+)
    | (?P<brace>\{{)
    | (?P<tag>\[\s*(?:"(?P<odd_name>{_IN_QUOTES})"|(?P<name>[^\s"“\[\]]+))\s*
        (?:"(?P<value>{_IN_QUOTES})"|[“„](?P<curly_value>[^“”]*)[”“])\s*\])
    | (?P<bracket>\[(?=[\s"']*(?:{_SQUARE}{_DASH}?{_SQUARE}|$))|\](?=[\s,]*$))
    | (?P<separator>;[\s;"]*(?=$|(?:[0-9]+[.);]\s*)?{_SQUARE}\s?{_DASH}?\s?{_SQUARE}))
    | (?P<remark>(?:[#;%]|//)(?P<said>.*))
    | (?P<other>\S+)
    | $)""",
    re.I | re.X,
)
# Most lines are as `dumps` writes them, and can be split far faster than into tokens.
_TIDY_LINE = re.compile(r"(?:(?:[a-p][0-9][0-9]?-[-a-p0-9]+[0-9]|[0-9]+\.|\{[^\\{}]*\})(?: |$))+")
_TIDY_WORD = re.compile(r"[a-p][^ ]+|\{[^}]*\}")
_COMMENT_BODY = re.compile(r"[^\\{}]*(?:\\.?[^\\{}]*)*")


class _Draft:
    """One game while it is being read."""

    def __init__(self, hints: Hints, named: Rules | None) -> None:
        self.hints = hints
        self.named = named
        self.tags: dict[str, str] = {}
        self.reserved: dict[str, Line] = {}
        self.comments: defaultdict[int, list[str]] = defaultdict(list)
        self.game: Game | None = None  # made at the first move, once the tags are known
        self.plies = 0
        self.ending: Line | None = None
        self.variant_assumed = False
        self.has_tags = False
        self.last_line = 0

    @property
    def is_empty(self) -> bool:
        return not (self.game or self.reserved or self.tags)

    def has_tag(self, name: str) -> bool:
        return name in self.tags or name.lower() in self.reserved

    def add_tag(self, number: int, name: str, value: str) -> None:
        if self.has_tag(name):
            raise FileError(f"the tag {_checks.shown(name)} is given twice")
        key = name.lower()
        if key == "format" and value.strip() != str(FORMAT_VERSION):
            raise FileError(
                f"this record is in format {_checks.shown(value)}, and this release of halma reads format "
                f"{FORMAT_VERSION}; it may come from a newer release"
            )
        if key == "variant":
            self.named = self.hints.rules(rules_named(value))
        if key in RESERVED_TAGS:
            self.reserved[key] = number, value
        elif len(self.tags) == MAX_TAGS:
            raise FileError(f"a game has at most {MAX_TAGS:,} tags")
        else:
            self.tags[name] = value

    def add_comment(self, text: str) -> None:
        self.comments[self.plies].append(text)

    def started(self) -> Game:
        if self.game is None:
            number, fen = self.reserved.get("fen", (self.last_line, None))
            rules = self.hints.rules(self.named)
            self.variant_assumed = rules is None
            try:
                self.game = Game(rules or (_rules_of_fen(fen, self.hints) if fen else rules_named("halma")), fen)
            except HalmaError as error:
                raise LineError.at(number, error) from None
        return self.game

    def play(self, words: list[str]) -> None:
        """Takes moves, and comments in braces that need no unescaping. This is the reader's inner loop."""
        if not self.game and all(word[0] == "{" for word in words):  # tags may still follow
            for word in words:
                self.add_comment(word[1:-1].strip())
            return
        push, comments = self.started()._core.push_text, self.comments
        try:
            for word in words:
                if word[0] == "{":
                    comments[self.plies].append(word[1:-1].strip())
                else:
                    push(word)
                    self.plies += 1
        except HalmaError as error:
            if not self.variant_assumed:
                raise
            advice = f"if the game is not {self.started().rules}, name it with {self.hints.option('variant')}"
            raise FileError(f"{error} ({advice})") from None
        if self.plies > MAX_PLIES:
            raise FileError(f"a game has at most {MAX_PLIES:,} plies")

    def play_squares(self, squares: list[str]) -> None:
        """Without dashes, a move runs until the next square that holds a piece."""
        chain: list[str] = []
        for square in squares:
            if len(chain) > 1 and (square == chain[-1] or self.started().piece_at(square) is not None):
                self.play(["-".join(chain)])
                chain = []
            chain.append(square)
        self.play(["-".join(chain)])

    def _points(self) -> tuple[int, str | None]:
        """The result that the tag or the end of the moves gives, and its line."""
        claims = {_plain_score(claim[1]): claim[0] for claim in (self.reserved.get("result"), self.ending) if claim}
        if len(claims) > 1:
            claims.pop(UNFINISHED, None)
        if len(claims) > 1:
            in_tag, at_end = claims
            raise LineError.at(claims[at_end], f"the game ends with {at_end}, but its Result tag says {in_tag[:20]}")
        return next(((number, points) for points, number in claims.items()), (0, None))

    def finished(self) -> Loaded:
        game = self.started()
        if "format" in self.reserved and not self.ending:
            cause = "the game stops without its result, so the file may be cut off; if it is whole, end it with *"
            raise LineError.at(self.last_line, cause)
        number, points = self._points()
        cause_line, cause = self.reserved.get("termination", (0, ""))
        try:
            result = read_result(game, points, cause)
        except HalmaError as error:
            raise LineError.at(number or cause_line, error) from None
        record = Record(game, self.tags, result=result)
        record.comments = {ply: "\n".join(texts) for ply, texts in self.comments.items()}  # sound, and slow to check
        kind = "record" if self.has_tags else "moves" if self.plies or not self.reserved else "fen"
        return Loaded(record, kind, variant_assumed=self.variant_assumed)


class GameReader:
    """Yields each game once the next one begins, so that a comment at the end of the file has a game to belong to."""

    def __init__(self, lines: Iterator[Line], hints: Hints) -> None:
        self._lines = lines
        self._hints = hints
        self._named: Rules | None = None  # by a variant line, for all the games below it
        self._draft = _Draft(hints, None)
        self._between: list[str] = []  # comments below a game's end
        self._number = 0
        self._size = 0

    def __iter__(self) -> Iterator[Loaded]:
        for number, line in self._lines:
            self._number = number
            if not line:
                continue
            try:
                self._count(line)
                if not self._draft.ending and _TIDY_LINE.fullmatch(line):
                    self._draft.last_line = number
                    self._draft.play(_TIDY_WORD.findall(line))
                else:
                    yield from self._read_line(line)
            except LineError:
                raise
            except HalmaError as error:
                raise LineError.at(self._number, error) from None
        if not self._draft.is_empty or self._draft.named:
            self._adopt_comments()
            yield self._draft.finished()
        elif self._draft.comments:
            raise FileError("it holds only comments, and no game or position")

    def _count(self, line: str) -> None:
        self._size += len(line) + 1
        if self._size > MAX_GAME:
            raise LineError.at(self._number, f"a game has at most {MAX_GAME:,} characters")

    def _read_line(self, line: str) -> Iterator[Loaded]:
        if rules := variant_line(line):
            if self._draft.game or "fen" in self._draft.reserved:
                yield from self._next_game(line)
            self._named = self._draft.named = self._hints.rules(rules)
            return
        at = 0
        while (token := _TOKEN.match(line, at)) and (kind := token.lastgroup):
            at = token.end()
            if kind == "brace":
                comment, line, at = self._read_comment(line, at)
                self._add_comment(comment)
            elif kind == "remark":
                if said := token["said"].lstrip("#").strip():
                    self._add_comment(said)
            elif kind == "glyph":
                self._add_comment(token[kind])
            elif kind == "other":
                raise FileError(_unreadable(token[kind], line))
            elif kind not in ("label", "bracket", "separator"):
                if self._starts_a_game(kind):
                    yield from self._next_game(line)
                self._take(kind, token)

    def _starts_a_game(self, kind: str) -> bool:
        draft = self._draft
        if kind == "tag":
            return bool(draft.game) or ("fen" in draft.reserved and not draft.has_tags)
        if kind == "fen":
            return bool(draft.game) or "fen" in draft.reserved
        if draft.ending and (kind == "score" or draft.has_tags):
            raise FileError(f"the game has already ended with {draft.ending[1]} on line {draft.ending[0]}")
        return bool(draft.ending)

    def _take(self, kind: str, token: re.Match[str]) -> None:
        draft = self._draft
        draft.last_line = self._number
        if kind == "move":
            draft.play([re.sub(r"\s", "", token[kind])])
        elif kind == "squares":
            draft.play_squares(re.findall(_SQUARE, token[kind].lower()))
        elif kind == "score":
            draft.started()
            draft.ending = self._number, token[kind]
        elif kind == "fen":
            draft.add_tag(self._number, "FEN", token["position"])
        else:
            name = token["name"] or unescaped(token["odd_name"])
            draft.add_tag(self._number, name, unescaped(token["value"] or token["curly_value"] or ""))
            draft.has_tags = True

    def _next_game(self, line: str) -> Iterator[Loaded]:
        yield self._draft.finished()
        self._draft, self._size = _Draft(self._hints, self._named), len(line)
        self._adopt_comments()

    def _add_comment(self, text: str) -> None:
        if self._draft.ending and self._draft.ending[0] < self._number:
            self._between.append(text)
        else:
            self._draft.add_comment(text)

    def _adopt_comments(self) -> None:
        for text in self._between:
            self._draft.add_comment(text)
        self._between = []

    def _read_comment(self, line: str, at: int) -> tuple[str, str, int]:
        """The comment that starts here, then the line on which it ends and the place after it."""
        opened = self._number
        parts = []
        while True:
            body = _COMMENT_BODY.match(line, at)
            assert body  # it matches the empty string
            parts.append(body[0])
            closer = line[body.end() : body.end() + 1]
            if closer == "}":
                return unescaped("\n".join(parts).strip()), line, body.end() + 1
            following = None if closer else next(self._lines, None)
            if following is None:
                before = f" before the next {{ on line {self._number}" if closer else ""
                raise LineError.at(opened, f"the comment that opens here is not closed with }}{before}")
            (self._number, line), at = following, 0
            self._count(line)


def _plain_score(text: str) -> str:
    return re.sub(_DASH, "-", "".join(text.split())).replace("½", "1/2").replace("0.5", "1/2") or UNFINISHED


def _rules_of_fen(fen: str, hints: Hints) -> Rules:
    board = (fen.split() or [""])[0].upper()
    armies = Counter(char for char in board if "A" <= char <= "F")
    if len(set(armies.values())) > 1:
        counts = ", ".join(f"{seat} has {count}" for seat, count in sorted(armies.items()))
        raise FileError(f"bad FEN: the seats need the same number of pieces, but {counts}")
    return plain_rules(board.count("/") + 1, len(armies), max(armies.values(), default=0), hints)


def _unreadable(word: str, line: str) -> str:
    if re.fullmatch(r"[EJ]( \d+,\d+){2}", line):
        return "this is a CSCI 561 output, which holds no position; give the input file"
    if word.startswith("["):
        return f'cannot read the tag at {_checks.shown(word)}: write it as [Name "text"], with \\" for a quotation mark'
    if word.startswith("("):
        return f"cannot read {_checks.shown(word)}: variations are not supported, and a comment goes in {{braces}}"
    return f"cannot read {_checks.shown(word)}: a move is written as c3-e5, and a comment goes in {{braces}} or after #"
