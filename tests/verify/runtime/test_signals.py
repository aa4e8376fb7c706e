import signal
import time

import pytest
import z3

from sudoku_verify import Board, Verdict, extend
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.signals import backstop, on_interrupt


@pytest.fixture
def interrupts():
    before = signal.signal(signal.SIGINT, on_interrupt)
    yield
    signal.signal(signal.SIGINT, before)


def linger():
    for _ in range(1000):
        time.sleep(0.01)


def signal_inside_z3(number, monkeypatch):
    """The signal arrives while ctypes converts an argument of a call to Z3."""
    x = z3.Int("x")

    def from_param(argument):
        monkeypatch.undo()
        signal.raise_signal(number)
        return argument

    convert = z3.z3core.Z3_get_ast_id.__defaults__[0].f
    last = type("Signalling", (), {"from_param": staticmethod(from_param)})
    monkeypatch.setattr(convert, "argtypes", [convert.argtypes[0], last])
    x.get_id()
    linger()


@pytest.mark.usefixtures("interrupts")
def test_ctrl_c_inside_z3s_bindings_is_an_interrupt_and_no_fault(monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        signal_inside_z3(signal.SIGINT, monkeypatch)


def test_the_alarm_inside_z3s_bindings_is_a_time_out_and_no_fault(monkeypatch):
    with pytest.raises(OutOfTime), backstop(Deadline(1000)):
        signal_inside_z3(signal.SIGALRM, monkeypatch)


@pytest.mark.usefixtures("interrupts")
def test_ctrl_c_inside_a_finaliser_is_not_lost():
    class Doomed:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def drop():
        Doomed()
        linger()

    with pytest.raises(KeyboardInterrupt):
        drop()


def test_extend_keeps_to_its_timeout_while_it_lays_out_the_board(monkeypatch):
    monkeypatch.setattr("sudoku_verify.runtime.signals._GRACE_SECONDS", 0.01)
    monkeypatch.setattr("sudoku_verify.commands.extend.question.layout_of", lambda board: linger())
    assert extend(Board(2), timeout=0).verdict is Verdict.UNKNOWN
