"""The manual's code runs, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from run_page import BLOCK

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)


def run(page, home):
    """In a process of its own, since a page may open windows, bind keys and save settings."""
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "APPDATA"), str(home))
    command = [sys.executable, ROOT / "tests/support/run_page.py", page]
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | folders, capture_output=True, text=True, timeout=300
    )


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|src="|href=")([^)"\s]+)', text):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if parts.scheme:
            continue
        if not target.exists() or (target.suffix == ".md" and parts.fragment not in {"", *anchors(target)}):
            yield link


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_its_code_runs(page, tmp_path):
    result = run(page, tmp_path)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_exist(page):
    assert list(broken_links(page)) == []


def test_a_faulty_page_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n[a](#top) [b](#bottom) ![c](gone.png)\n"
        "```python\nclass Game(arcade.Window):\n    def on_draw(self):\n        1 / 0\n```\n"
        "```python\nGame(64, 64, visible=False).run()\n```\n"
    )
    assert list(broken_links(page)) == ["#bottom", "gone.png"]
    assert re.search(
        r'page.md", line 6, in on_draw.*ZeroDivisionError', run(page, tmp_path).stderr, re.DOTALL
    )
