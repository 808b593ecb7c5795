"""Builds the manual as a site in build/manual/site. A broken link or a failing cell of the notebook is an error.

It needs `pip install . --group docs`. The sources link to each other as they lie in a checkout, so they are first
gathered in build/manual/pages, with those links adapted.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import griffe

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "build" / "manual" / "pages"
SOURCE_LINK = re.compile(r"\]\(\.\./([\w/.-]+\.(?:c|cpp|cs|h|hpp|html|py))\)")


class FenceExamples(griffe.Extension):
    """Markdown would take the `>>>` of a docstring's example for a quotation. mkdocs.yml loads this."""

    def on_instance(self, *, obj: griffe.Object, **_: object) -> None:
        if obj.docstring:
            obj.docstring.value = re.sub(r"^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", obj.docstring.value, flags=re.M)


def gather_pages() -> None:
    shutil.rmtree(PAGES.parent, ignore_errors=True)
    shutil.copytree(ROOT / "docs", PAGES, ignore=shutil.ignore_patterns("*.py", ".*"))
    shutil.copy(ROOT / "python/halma/web/static/icon.svg", PAGES)
    shutil.copy(ROOT / "README.md", PAGES / "index.md")
    shutil.copy(ROOT / "CHANGELOG.md", PAGES)
    for page in list(PAGES.glob("*.md")):
        text = re.sub(r'(\]\(|src=")docs/', r"\1", page.read_text("utf-8"))
        text = text.replace("](../CHANGELOG.md", "](CHANGELOG.md").replace("](notebook.ipynb", "](notebook.md")
        page.write_text(SOURCE_LINK.sub(link_to_listing, text), "utf-8")


def link_to_listing(link: re.Match[str]) -> str:
    """Makes a page that shows the linked source file."""
    source, page = ROOT / link[1], PAGES / f"{link[1]}.md"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(f"# {link[1]}\n\n````{source.suffix[1:]}\n{source.read_text('utf-8')}````\n", "utf-8")
    return f"]({link[1]}.md)"


def run(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)


if __name__ == "__main__":
    gather_pages()
    run("nbconvert", "--execute", "--to", "markdown", PAGES / "notebook.ipynb")
    run("zensical", "build", "--clean", "--strict")
