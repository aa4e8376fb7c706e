"""The words that a page may use. It defines those that it does use."""

import re

# Each entry is a word, a pattern for its forms, and its meaning.
_ENTRIES = (
    (
        "at, legal",
        r"(at|legal)(?=\()",
        "In a formula, at(i, j) is the label in row i and column j, or 0 if there is none, and "
        "legal(i, j, y) says that label y may be played there.",
    ),
    ("Band, stack", r"bands?|stacks?", "A band is a row of boxes, and a stack a column of boxes."),
    (
        "Certificate",
        r"certificates?|certified",
        "A record of a proof, which a small program can check without searching or trusting the "
        "program that found it.",
    ),
    ("Clash", r"clash(es)?", "Two clues that repeat a label where the rules forbid it."),
    (
        "Class",
        r"class(es)?",
        "All the positions that are one and the same up to a symmetry of the board. One of them "
        "stands for the rest.",
    ),
    ("Clue", r"clues?", "A label that is already in its cell."),
    (
        "Complement",
        r"complement",
        "The strategy that answers label x with label N+1-x in the opposite cell. If N is odd it "
        "moves first, with the middle label in the centre.",
    ),
    (
        "Deadline",
        r"deadlines?",
        "Solver's promise to have met the first t requirements by her turn t.",
    ),
    (
        "Extendable",
        r"(un)?extendable|completions?",
        "A position is extendable if some solution contains it, and that solution is a completion "
        "of it. Otherwise it is unextendable, though it may break no rule.",
    ),
    ("Fatal move", r"fatal", "A legal move after which no solution is left."),
    ("Forced move", r"forced", "A move that every solution of the position contains."),
    (
        "Group",
        r"groups?",
        "A set of cells in which no label may repeat. On a drawn board, g3 marks a cell of extra "
        "group 3.",
    ),
    (
        "Induction",
        r"inducti(on|ve)|invariants?",
        "A proof that something, the invariant, holds at the start and still holds after each "
        "round, and so holds throughout every game.",
    ),
    ("Involution", r"involutions?", "A rearrangement that undoes itself when it is done twice."),
    ("Jigsaw", r"jigsaws?", "A board that has irregular regions in place of boxes."),
    ("Label", r"labels?", "What is written in a cell: in ordinary Sudoku, a digit from 1 to 9."),
    (
        "Legal",
        r"(il)?legal",
        "Repeating no label where the rules forbid it. A legal move may still leave a grid that "
        "cannot be finished.",
    ),
    ("Main line", r"main line", "One game in which the winning strategy is followed."),
    ("Maximal", r"maximal", "Legal, and with no legal move left. The board need not be full."),
    (
        "Mirror",
        r"mirrors?",
        "A strategy that answers each move with its image under one fixed symmetry. The plain "
        "mirror puts the same label in the opposite cell.",
    ),
    (
        "n, k, N",
        r"(?-i:[nkN])",
        "A box has n rows and k columns. The board's side, and its number of labels, is N = n·k.",
    ),
    (
        "N % 2 == 0",
        r"\w+ % \w+",
        "N leaves the remainder 0 on division by 2. Formulas are as in Python.",
    ),
    (
        "Nimber",
        r"nimbers?",
        "The Sprague-Grundy value of a position. It is 0 exactly when the player to move loses.",
    ),
    (
        "Obligation",
        r"obligations?",
        "One statement that a proof needs, which is handed to a theorem prover by itself.",
    ),
    ("Position", r"positions?", "The labels that are on the board at one moment."),
    ("Premise", r"premises?", "What a random case must meet for the property to say anything."),
    ("r2c3=4", r"r\d+c\d+", "The label 4 in row 2 and column 3, counted from the top left."),
    ("Radius", r"radius", "How far from 0 the coordinates and labels in question may lie."),
    ("Repair", r"repairs?", "Clues whose removal leaves a position extendable."),
    (
        "Requirement",
        r"requirements?",
        "One thing that a solution needs: that a certain cell is filled, or that a certain unit "
        "holds a certain label.",
    ),
    (
        "Row-fill",
        r"row-fill",
        "Spoiler's strategy of filling one row until he can shut a missing label out of it.",
    ),
    (
        "Safe",
        r"safe",
        "A strategy is safe if its reply is legal in every game; on a finite board it then wins "
        "the usual Sudoku game. A move is safe if a solution is left after it.",
    ),
    ("Solution", r"solutions?", "A legal, full grid that has every label once in every unit."),
    (
        "Solver, Spoiler",
        r"(?-i:Solver|Spoiler)|spoils?",
        "Two players who make legal moves in turn. Solver wins if the grid ends as a solution. "
        "Spoiler wins by spoiling it, so that no solution is left.",
    ),
    ("Spare", r"spare", "A clue is spare if the answer stays the same without it."),
    ("Suspect", r"suspects?", "A clue whose removal alone leaves the position extendable."),
    (
        "Symmetry",
        r"symmetr(y|ies)",
        "A way to move the cells and rename the labels that keeps the rules as they are, such as "
        "turning the board, or swapping two rows that cross the same boxes.",
    ),
    ("Unit", r"units?", "A row, column, box or other set of cells that must hold every label."),
    ("Vacuous", r"vacuous", "True only because nothing meets its hypotheses."),
    (
        "κ, λ, ω",
        r"[κλω]|kappa|lambda|omega",
        "Kappa and lambda are cardinals: sizes of sets. A game of omega turns has one "
        "for each natural number.",
    ),
)


def definitions(text: str) -> list[tuple[str, str]]:
    """The words of this text, and then those of their definitions, each with its meaning."""
    found: set[str] = set()
    while text:
        new = {
            word: meaning
            for word, forms, meaning in _ENTRIES
            if word not in found and re.search(rf"\b(?:{forms})\b", text, re.IGNORECASE)
        }
        found |= new.keys()
        text = " ".join(new.values())
    return [(word, meaning) for word, _, meaning in _ENTRIES if word in found]
