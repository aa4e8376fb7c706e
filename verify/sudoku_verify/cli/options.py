"""Options that several commands share. Use each alias with the parameter name in its comment."""

from pathlib import Path
from typing import Annotated

from sudoku_verify.cli.signatures import Option

# certificate, timeout, seed, export, cross_check, verified, jobs
Certificate = Annotated[
    Path | None,
    Option("--certificate", metavar="FILE", help="Write the certificate; gzipped if FILE is *.gz."),
]
Timeout = Annotated[
    float | None,
    Option("--timeout", metavar="SECONDS", min=0, help="Answer `unknown` after this long."),
]
Seed = Annotated[int, Option("--seed", metavar="SEED", help="Seed for every random choice.")]
Export = Annotated[
    Path | None,
    Option("--export", metavar="DIR", help="Write each formula there, for another solver."),
]
CrossCheck = Annotated[
    bool,
    Option("--cross-check", help="Have cvc5 prove each obligation too (needs the cvc5 extra)."),
]
Verified = Annotated[
    bool,
    Option("--verified", help="Also run the checker that is proved sound (needs Lean)."),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", metavar="J", min=1, help="Worker processes; one a core by default."),
]

# json, junit, html, svg, tikz, summary: `reporting` adds these to a command
Json = Annotated[bool, Option("--json", help="Print one JSON object a result, and nothing else.")]
JUnit = Annotated[Path | None, Option("--junit", metavar="FILE", help="Write JUnit XML.")]
Html = Annotated[Path | None, Option("--html", metavar="FILE", help="Write a standalone page.")]
Svg = Annotated[Path | None, Option("--svg", metavar="FILE", help="Write the board as SVG.")]
Tikz = Annotated[Path | None, Option("--tikz", metavar="FILE", help="Write the board for LaTeX.")]
Summary = Annotated[
    Path | None,
    Option("--summary", metavar="FILE", help="Write a table of the results: .md, .csv or .tex."),
]

# checkpoint, scheduler
Checkpoint = Annotated[
    Path | None,
    Option("--checkpoint", metavar="FILE", help="Save the search as it goes, and resume from it."),
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Search on Dask (needs the cluster extra)."),
]
