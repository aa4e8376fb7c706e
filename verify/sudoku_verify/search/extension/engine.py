"""Which solver takes what deduction leaves open. This module imports neither."""

from enum import StrEnum


class Engine(StrEnum):
    CADICAL = "cadical"
    Z3 = "z3"
