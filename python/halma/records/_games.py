"""Records, move lists and FENs, which the core reads."""

from collections.abc import Iterator

from halma import _core
from halma.errors import FileError
from halma.records._foreign import fault_in_line
from halma.records._hints import Entry, Hints, rules_named
from halma.records._lines import LineError
from halma.records._record import Record
from halma.records._result import from_fields


def read_games(text: bytes, hints: Hints) -> Iterator[Entry]:
    variant, fallback = (rules._core if rules else None for rules in (hints.variant, hints.fallback))
    reader = _core.RecordReader(text, variant, fallback, hints.option("variant"))
    while True:
        try:
            fields = reader.next()
        except FileError as error:
            number, line = reader.line()
            if str(error).startswith(f"line {number}:") and (cause := fault_in_line(line)):
                raise LineError.at(number, cause) from None
            raise
        if fields is None:
            return
        tree, tags, result, form, variant_assumed, assumptions = fields
        record = Record._of_tree(tree, rules_named(tree.variant()), tags, from_fields(result))
        yield Entry(record, form, variant_assumed=variant_assumed, assumptions=assumptions)
