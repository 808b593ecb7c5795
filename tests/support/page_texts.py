"""The English texts of the browser board, as its source has them, and their translations."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import halma

STATIC = Path(halma.__file__).parent / "web" / "static"
LANGUAGES = ("de", "ru", "zh")


class _Texts(HTMLParser):
    """Code, keys, and whatever is marked translate="no" stay as they are."""

    def __init__(self):
        super().__init__()
        self.found, self._is_skipped = set(), False

    def handle_starttag(self, tag, attrs):
        self._is_skipped = tag in ("code", "kbd", "option", "noscript")
        if ("translate", "no") not in attrs:
            self.found |= {text for name, text in attrs if name in ("title", "aria-label", "placeholder", "data-empty")}

    def handle_endtag(self, tag):
        self._is_skipped = False

    def handle_data(self, data):
        if not self._is_skipped and re.search("[A-Za-z]", data):
            self.found.add(data.strip())


def english_texts():
    page = _Texts()
    page.feed((STATIC / "index.html").read_text("utf-8"))
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("js/**/*.js"))
    return page.found | set(re.findall(r'\bt\(\s*"([^"]*)"', scripts))


def catalogue(language):
    return json.loads((STATIC / "languages" / f"{language}.json").read_text("utf-8"))
