"""The models under this package's name, since lazy_loader follows relative imports only."""

from sudoku_models import *  # noqa: F403
from sudoku_models.formula_strategy import FormulaStrategy as FormulaStrategy
from sudoku_models.python_strategy import PythonStrategy as PythonStrategy
from sudoku_models.row_fill import RowFill as RowFill
from sudoku_models.rule_strategy import RuleStrategy as RuleStrategy
