"""What can stop a command, beside bad input."""


class Disagreement(Exception):
    """Two parts that must agree do not: a model, an encoding, a solver or the checker.

    That is a fault in this tool, and no verdict may rest on either part.
    """


class Stopped(Exception):
    """The work cannot go on, and the message says why. The run ends with what it knows so far."""


class OutOfTime(Stopped):
    def __init__(self, message: str = "the time ran out") -> None:
        super().__init__(message)


class WorkerDied(Stopped):
    def __init__(self, message: str = "a worker process died, perhaps for want of memory") -> None:
        super().__init__(message)
