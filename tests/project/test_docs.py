"""Run the examples in the README and the manual."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from sudoku_verify.commands.claims.rows import read_ledger
from sudoku_verify.commands.claims.table import markdown_table

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "proofs/README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(console|python|toml)(?: title=\"(\S+)\")?\n(.*?)^```", re.M | re.S)


def run_command(cli, line, shown):
    words = shlex.split(line, comments=True)
    stdin = ""
    if words[0] in ("echo", "printf") and words[2] == "|":
        stdin, words = words[1].replace("\\n", "\n"), words[3:]
    if words[:3] == ["python", "-m", "sudoku_check"]:
        words, shown = ["sudoku-verify", "check", *words[3:]], []
    assert words[0] == "sudoku-verify", f"cannot run: {line}"
    target = words[-1] if words[-2:-1] == [">"] else None
    run = cli(*words[1 : -2 if target else None], stdin=stdin)
    if target:
        Path(target).write_text(run.out)
    expected = re.search(r"# exit (\d+)$", line)
    assert run.code == (int(expected[1]) if expected else 0), f"{line}\n{run.err}"
    output = " ".join((run.out + run.err).split())
    for piece in (piece for text in shown for piece in text.split("...")):
        assert " ".join(piece.split()) in output, f"{line}\n{run.out}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text())],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_the_examples_run_and_print_what_the_page_shows(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "proofs").symlink_to(ROOT / "proofs")
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "example"}
    for language, title, body in BLOCK.findall(page.read_text()):
        if title:
            Path(title).write_text(body)
        elif language == "python":
            exec(compile(body, page.name, "exec"), scope)
        elif language == "console":
            for example in re.split(r"^\$ ", body.replace("\\\n", ""), flags=re.M)[1:]:
                line, *shown = example.splitlines()
                run_command(cli, line, shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles], anchor


def test_the_results_table_is_not_stale():
    table = markdown_table(read_ledger(ROOT / "proofs/claims.toml"))
    page = (ROOT / "proofs/README.md").read_text()
    assert page[page.index("| Id |") :] == table, "replace it by `sudoku-verify claims --table`"
