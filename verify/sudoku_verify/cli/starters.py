"""The strategy files that `starter` prints."""

STARTER = """\
# A strategy for the Sudoku game. Save this as my-strategy.toml, change it, and run
#
#     sudoku-verify prove my-strategy.toml -n 2
#     sudoku-verify prove my-strategy.toml --all-sizes --assume "N % 2 == 0"

name = "my-strategy"

# With no opening, the strategy plays second. To play first, give one move, as in
#     opening = [["(N + 1) // 2", "(N + 1) // 2", "(N + 1) // 2"]]
opening = []

# The reply to label x in row r and column c, all counted from 1. Boxes have n rows and
# k columns, and the side is N = n * k. A formula may use whole numbers, + - * // % **,
# comparisons, and, or, not, and `a if test else b`, with the meaning they have in Python.
row = "N + 1 - r"
col = "N + 1 - c"
label = "x"

# For one size of board, tables can replace the formulas:
#     label = [2, 1, 4, 3]             entry i answers label i
#     cells = [[4, 4], [4, 3], ...]    for row and col: the answer to each cell, in row order
# In three or more dimensions, one formula for each coordinate replaces row and col:
#     cell = ["N + 1 - c1", "N + 1 - c2", "N + 1 - c3"]
"""

_RULE_FILE = """\
# {title} Save this as my-strategy.toml, change it, and run
#
#     sudoku-verify prove my-strategy.toml {options}
#     sudoku-verify play my-strategy.toml {options}
#
# At each turn the rules are tried in order. The names in `choose` run over 1..N, and the first
# rule and choice for which `when` holds give the move `play`: a row, a column and a label.
# `remember` then sets entries of [memory]. With no move, or an illegal one, the game is lost.
#
# Formulas have whole numbers, + - * // % **, comparisons, and, or, not and `a if test else b`,
# as in Python, and these:
#     n, k, N           boxes have n rows and k columns, and the side is N = n * k
#     r, c, x           the opponent's last move; all 0 before there is one
#     filled            the number of entries on the board
#     at(i, j)          the label in row i and column j; 0 if there is none
#     legal(i, j, y)    whether that move is legal now
#     box(i, j)         the number of the cell's box, from 1
#     all(E for i in rows for j in cols if ...), and any and sum, also over labels and range(a, b)

name = "my-strategy"
role = "{role}"
{rules}"""

_HINT = """
# Optional: what holds whenever the opponent is to move. It helps the proof, and is itself proved.
"""

_FIRST = f"""{_HINT}\
invariant = [
    "at((N+1) // 2, (N+1) // 2) == (N+1) // 2",
    "all(at(i, j) == 0 or at(N+1-i, N+1-j) == N+1-at(i, j) for i in rows for j in cols)",
]

# Open in the centre.
[[rule]]
when = "filled == 0"
play = ["(N+1) // 2", "(N+1) // 2", "(N+1) // 2"]

# Answer in the opposite cell, with the label turned over.
[[rule]]
play = ["N+1-r", "N+1-c", "N+1-x"]
"""

_SECOND = f"""{_HINT}\
invariant = "all(at(i, j) == at(N+1-i, N+1-j) for i in rows for j in cols)"

# Wherever an entry has no twin in the opposite cell, give it one.
[[rule]]
choose = ["i", "j"]
when = "at(i, j) != 0 and at(N+1-i, N+1-j) == 0"
play = ["N+1-i", "N+1-j", "at(i, j)"]
"""

_SOLVER = """
# Fill a cell that has only one label left.
[[rule]]
choose = ["i", "j", "y"]
when = "legal(i, j, y) and sum(legal(i, j, z) for z in labels) == 1"
play = ["i", "j", "y"]

# Otherwise make the first legal move.
[[rule]]
choose = ["i", "j", "y"]
when = "legal(i, j, y)"
play = ["i", "j", "y"]
"""

_SPOILER = """
[memory]
R = 1    # the row that he is filling

# Take the last label from a cell of that row, by playing it elsewhere in the column.
[[rule]]
choose = ["j", "y", "i"]
when = "legal(R, j, y) and sum(legal(R, j, z) for z in labels) == 1 and i != R and legal(i, j, y)"
play = ["i", "j", "y"]

# Otherwise go on filling the row.
[[rule]]
choose = ["j", "y"]
when = "legal(R, j, y)"
play = ["R", "j", "y"]

# Once it is full, take up another.
[[rule]]
choose = ["i", "j", "y"]
when = "legal(i, j, y)"
play = ["i", "j", "y"]
remember = { R = "i" }
"""

_BY_ROLE = {
    "first": ("The first player of the Sudoku game.", "-n 3", _FIRST),
    "second": ("The second player of the Sudoku game.", "-n 2", _SECOND),
    "solver": ("Solver, who wants a full board.", "-n 2", _SOLVER),
    "spoiler": ("Spoiler, who wants to leave no solution.", "-n 2", _SPOILER),
}


def rule_starter(role: str) -> str:
    title, options, rules = _BY_ROLE[role]
    return _RULE_FILE.format(title=title, options=options, role=role, rules=rules)
