"""A file of extra groups: a JSON list of groups, each a list of [row, column]."""

import json

from sudoku_models import BadInput
from sudoku_models.board import Groups, frozen_groups
from sudoku_verify.runtime.files import FileName, read_text


def read_groups(name: FileName) -> Groups:
    text = read_text(name)
    try:
        groups = frozen_groups(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{name} is no JSON list of groups: {error}") from None
    if not groups:
        raise BadInput(f"{name} holds no group")
    return groups
