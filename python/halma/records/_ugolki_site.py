"""Games as ugolki.net lists them: the camp, then the moves, as in `3x4>b4-d4,g5-e5`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from halma.records._games import read_games
from halma.records._hints import Entry, Hints

_PREFIX = re.compile(r"""(?<![^\r\n])[^\w\r\n#%;{/]{0,20}(3\s?[x×]\s?[34]|4\s?[x×]\s?4)\s*>""", re.I)
_OPENING = 1_000  # bytes
# The site has no move limit, and no record is longer than this.
_TAG = '[Variant "halma-8x8,camp={},directions=4,max_moves=100000"]'


def read_site_games(text: bytes, hints: Hints) -> Iterator[Entry] | None:
    """None unless the text begins like one of the site's."""
    if not _PREFIX.search(re.split(r"[{\[]", text[:_OPENING].decode(errors="ignore"))[0]):
        return None

    def tag(prefix: re.Match[str]) -> str:
        files, ranks = prefix[1][0], int(prefix[1][-1])
        return _TAG.format("-".join(files * ranks))

    tagged = _PREFIX.sub(tag, text.decode(errors="surrogatepass")).encode(errors="surrogatepass")
    return (replace(loaded, kind="moves") for loaded in read_games(tagged, hints))
