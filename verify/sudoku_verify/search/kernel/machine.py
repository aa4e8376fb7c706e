"""The machine's types and instructions, as plain Python has them. `machine.pxd` has them in C.

The kernel's modules import their C types from here, and the build turns that import into one of
the C twins. Python's integers never overflow and C's do, so kernel code keeps an `Int` below 2³¹,
and masks any `Word` that may pass 64 bits or turn negative. It divides no negative number.
"""

import logging
import os
from array import array
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Only a module that runs uncompiled imports this one. The variable keeps workers from repeating it.
if not os.environ.get("SUDOKU_VERIFY_UNCOMPILED"):
    os.environ["SUDOKU_VERIFY_UNCOMPILED"] = "1"
    logging.getLogger(__name__).warning(
        "note: the kernel is not compiled, so searches are slower. "
        "Install sudoku-verify again, with a C compiler at hand, to compile it."
    )

Int: TypeAlias = int
Long: TypeAlias = int
"""Signed, of 64 bits."""
Word: TypeAlias = int
"""Unsigned, of 64 bits."""
Flag: TypeAlias = bool
Ints: TypeAlias = "array[int]"
Words: TypeAlias = "array[int]"


def cclass(definition: T) -> T:
    """A final class whose annotated attributes are C fields, hidden from other modules."""
    return definition


def cfunc(definition: T) -> T:
    """A C function or method, hidden from other modules. A call costs next to nothing."""
    return definition


def ints(length: Long) -> Ints:
    return array("i", [0]) * length


def words(length: Long) -> Words:
    return array("Q", [0]) * length


def bit(index: Int) -> Word:
    """In C, a bare `1 << index` has only 32 bits."""
    return 1 << index


def popcount(word: Word) -> Int:
    return word.bit_count()


def lowest_bit(word: Word) -> Int:
    """The word must not be 0."""
    return (word & -word).bit_length() - 1


def scramble(word: Word) -> Word:
    """A hash in which each bit depends on all: SplitMix64, by Steele, Lea and Flood."""
    word = (word + 0x9E3779B97F4A7C15) % 2**64
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
    return word ^ word >> 31
