import re
from typing import get_args, get_type_hints

import pytest

import sudoku_verify
import sudoku_verify.infinite
import sudoku_verify.testing
from sudoku_verify import BadInput, Board, Result, prove, to_html, to_json, to_svg, to_text


@pytest.mark.parametrize(
    ("module", "page"),
    [
        (sudoku_verify, "api"),
        (sudoku_verify.infinite, "api"),
        (sudoku_verify.testing, "ci"),
    ],
)
def test_every_public_name_exists_and_is_in_the_manual(root, module, page):
    words = set(re.findall(r"`(\w+)", (root / f"docs/{page}.md").read_text()))
    assert [name for name in module.__all__ if not hasattr(module, name)] == []
    assert [name for name in module.__all__ if name not in words] == []


def test_python_gets_what_the_command_line_gives(cli, tmp_path):
    result = prove("mirror", Board(3))
    line = ["prove", "mirror", "-n", 3]
    run = cli(*line, "--html", tmp_path / "page", "--svg", tmp_path / "figure")
    assert to_text(result) == run.out
    assert to_svg(result) == (tmp_path / "figure").read_text()
    assert to_html(result).startswith((tmp_path / "page").read_text()[:200])
    assert to_json(result) | {"seconds": 0} == cli(*line, "--json").record | {"seconds": 0}


def test_a_result_with_no_board_has_no_figure():
    with pytest.raises(BadInput, match="no board"):
        to_svg(prove("any-involution", all_sizes=True))


def test_every_type_that_a_result_carries_is_public():
    modules = (sudoku_verify, sudoku_verify.infinite)
    public = [getattr(module, name) for module in modules for name in module.__all__]
    pending = [kind for kind in public if isinstance(kind, type) and issubclass(kind, Result)]
    while pending:
        kind = pending.pop()
        pending += get_args(kind)
        if isinstance(kind, type) and kind.__module__.startswith("sudoku_verify"):
            assert kind in public
            pending += [hint for name, hint in get_type_hints(kind).items() if name[-1] != "_"]
