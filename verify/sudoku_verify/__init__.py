"""Formal verification of Sudoku games. `__init__.pyi` lists the public API."""

import lazy_loader

import sudoku_verify.render.notebook  # noqa: F401 (boards then draw themselves)

# Each module loads on first use, so that a command pays only for the solver that it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
