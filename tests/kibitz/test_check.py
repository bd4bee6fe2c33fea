import io
import json

import pytest

from kibitz.cli.main import main

CLEAN = '[Variant "Uno Chess"]\n[FirstCard "R5"]\n\n1. R2:e4 R7:e5 *\n'
FAULTY = CLEAN.replace("R7", "R3")


@pytest.fixture
def check(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main(["check", *arguments]), *capsys.readouterr()

    return run


def test_a_clean_game_saved_by_notepad(check, tmp_path):
    log = tmp_path / "game.kibitz"
    log.write_bytes(CLEAN.replace("\n", "\r\n").encode("utf-16"))
    status, output, messages = check(str(log))
    assert (status, messages) == (0, "")
    assert output.splitlines() == [
        "Uno Chess, 2 turns",
        "  No faults. The game is not over: White plays next.",
    ]


def test_a_fault_comes_with_its_remedy(check):
    status, output, _ = check("-", stdin=FAULTY)
    assert status == 1
    assert output.splitlines()[1:4] == [
        "  Turn 2 (Black's move 1), R3:e5",
        "    wrong-piece: A red 3 moves a piece on rank 3 or file c; this pawn was on e7.",
        "    To put it right: Put the pawn back on e7, then move a piece on rank 3 or file c.",
    ]


def test_json_is_one_line_for_each_game(check):
    status, output, _ = check("-", "--json", stdin=FAULTY + CLEAN + "1. e4 *")
    verdicts = [json.loads(line) for line in output.splitlines()]
    assert status == 1
    assert [(v["game"], len(v["flags"])) for v in verdicts] == [
        ("uno-chess", 1),
        ("uno-chess", 0),
        ("chess", 0),
    ]


def test_what_is_odd_but_no_fault_is_noted(check):
    log = '[FirstCard "R9"] {[%repaired R3:e2e4 wrong-piece]} R3:c4 * 1. f3 e5 2. g4 Qh4 1-0'
    status, output, _ = check("-", stdin=log)
    assert status == 0
    assert "the red 9, is not in this game's deck" in output
    assert "R3:e4 was taken back" in output
    assert "the log says 1-0" in output
    assert output.splitlines()[-1] == "2 games checked, none with faults."


def test_a_name_cannot_steer_the_terminal(check):
    log = '[White "\u68cb&#27;[2J"]\n1. e4 *'
    status, output, _ = check("-", stdin=log)
    assert (status, output.splitlines()[0]) == (0, "Chess, \u68cb [2J against Black, 1 turn")


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["-", "--json"], CLEAN + CLEAN.replace("R7", "X7"), "line 8: 'X7' is not a card"),
        (["-"], "", "holds no game"),
        (["-"], b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01", "not a text file"),
        (["-", "--game", "chess"], "1. R2:e4", "this game is plain chess"),
        (["-", "--game", "go"], CLEAN, "'go' is not a game"),
        (["missing.kibitz"], "", "missing.kibitz: no such file"),
        (["."], "", "this is a folder"),
    ],
)
def test_unusable_input_gets_one_line_and_no_verdict(check, arguments, stdin, cause):
    status, output, messages = check(*arguments, stdin=stdin)
    assert (status, output, len(messages.splitlines())) == (2, "", 1)
    assert cause in messages
