"""An install compiles the kernel if it can. If not, the same source runs as plain Python."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Kernel(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sources = Path(self.root, "verify").resolve()
        # The package's own `__init__` imports libraries that a build does not have.
        package = sys.modules["sudoku_verify"] = ModuleType("sudoku_verify")
        package.__path__ = [str(sources / "sudoku_verify")]
        from sudoku_verify.search.build import build

        try:
            binaries = build()
        except Exception as error:
            self.app.display_warning(f"The kernel is not compiled, so searches are slower: {error}")
            return
        if version != "editable":
            build_data["force_include"][str(binaries)] = binaries.relative_to(sources).as_posix()
            build_data.update(pure_python=False, infer_tag=True)
