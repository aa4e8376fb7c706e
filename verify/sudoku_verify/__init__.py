"""Formal verification of Sudoku games. `__init__.pyi` lists the public API."""

from functools import cache

import lazy_loader

import sudoku_verify.render.notebook  # noqa: F401 (boards then draw themselves)
from sudoku_verify.runtime.threads import using_z3

# Each module loads on first use, so that a command pays only for the solver that it needs.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = cache(using_z3()(_load))  # some modules make terms as they load
