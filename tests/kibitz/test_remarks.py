from kibitz.table.remarks import Remarks
from referee.judge import Doubt, View
from referee.log import read_log, to_json, write_log
from tests.referee.judge.table import Table


def view(log, *doubts):
    [record] = read_log(log)
    return View(record, record.replay(), notices=tuple(map(Doubt, doubts)))


def test_doubts_that_stood_are_written_at_their_turn_and_change_no_verdict():
    remarks, end = Remarks(), view("1. e4 e5 2. Nf3 *", "Check f3.")
    remarks.note(view("1. e4 *", "Check e4.", "Passing."), 1)
    remarks.note(view("1. e4 e5 *", "Check e4."), 5)
    remarks.close(end)
    log = write_log(remarks.written_into(end.record))
    assert log.index("e4") < log.index("{Unsure: Check e4.}") < log.index("e5")
    assert "{Unsure: Check f3.}" in log and "Passing" not in log
    assert to_json(read_log(log)[0]) == to_json(end.record)


def test_an_open_question_is_logged_with_the_best_guess_and_a_settled_one_is_not():
    remarks, table = Remarks(), Table().see_pile({"R2": 0.55, "R5": 0.4}, 0.95).play("e2e4")
    remarks.note(table.wait(2).view, table.time)
    remarks.close(table.play("R7 e7e5").finish().view)
    log = " ".join(write_log(remarks.written_into(table.view.record)).split())
    assert "R2:e4 {Unsure: Which card was played on turn 1? Best guess: red 2. Or: red 5.}" in log

    remarks, table = Remarks(), Table().see_pile({"R2": 0.55, "R5": 0.4}, 0.95).play("e2e4")
    remarks.note(table.wait(2).view, table.time)
    remarks.close(table.play("e4e3").finish().view)
    assert remarks.lines() == []
