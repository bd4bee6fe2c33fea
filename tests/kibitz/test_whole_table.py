"""From observations to the page and back: the real judge, server and browser, and perfect sight."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import chess
import pytest
from playwright.sync_api import expect

import kibitz
from kibitz.table.pipeline import Pipeline
from kibitz.table.running import RunningTable
from kibitz.table.setup import Setup
from referee.evidence import CONTENTS, BoardEvidence, Card, Observation, PileEvidence
from referee.judge import placement_of
from tests.kibitz.fakes import PATIENCE, FakeCamera, FakeObserver, picture
from vision.sources import Frame
from webui.server import Server

expect.set_options(timeout=PATIENCE * 1000)

# White can take Black's last piece but the king.
FEN = "4k3/8/8/p7/8/8/1P6/R3K3 w - - 0 1"
SECONDS_TO_SETTLE = 10


class Players(FakeObserver):
    """Stands in for the observer, and reports exactly what the test does at the table."""

    def __init__(self, camera):
        super().__init__("", deck=None)
        self.status, self.problem = "watching", ""
        self._camera = camera
        self._board = chess.BaseBoard(FEN.split()[0])
        self._news = None

    def look(self, frame):
        news, self._news = self._news, None
        return [Observation(frame.time, **news)] if news else []

    def sit_down(self, card):
        self._report(board=self._board_evidence(), pile=PileEvidence({Card.parse(card): 1.0}))

    def lay(self, card):
        self._report(pile=PileEvidence({Card.parse(card): 1.0}, landed=1.0))

    def lay_one_of(self, *cards):
        chances = {Card.parse(card): 0.5 - 0.05 * rank for rank, card in enumerate(cards)}
        self._report(pile=PileEvidence(chances, landed=1.0))

    def move(self, squares):
        touched = [chess.parse_square(squares[:2]), chess.parse_square(squares[2:])]
        self._board.set_piece_at(touched[1], self._board.remove_piece_at(touched[0]))
        self._report(board=self._board_evidence(touched))

    def think(self):
        self._camera.show(*[0] * SECONDS_TO_SETTLE)

    def _report(self, **news):
        self._news = news
        self._camera.show(0)

    def _board_evidence(self, touched=()):
        contents = tuple(
            tuple(0.988 if letter == there else 0.001 for letter in CONTENTS)
            for there in placement_of(self._board)
        )
        return BoardEvidence(contents, tuple(float(square in touched) for square in chess.SQUARES))


@pytest.fixture
def evening(browser_page, monkeypatch):
    camera = FakeCamera()
    players = Players(camera)
    monkeypatch.setattr("kibitz.table.pipeline.Observer", lambda *arguments, **options: players)
    table = RunningTable(lambda: camera, Setup.checked("uno-chess", fen=FEN))

    def press(button):
        with browser_page.expect_response(lambda response: response.request.method == "POST"):
            browser_page.locator(button).click()
        players.think()

    with ThreadPoolExecutor() as pool, Server(table) as server:
        running = pool.submit(table.run)
        try:
            browser_page.goto(server.url)
            players.sit_down("R5")
            yield SimpleNamespace(players=players, at=browser_page.locator, press=press)
        finally:
            table.stop()
        running.result(PATIENCE)


def saved_verdict(home):
    [log] = (home / "games").iterdir()
    [verdict] = kibitz.check(log.read_text(encoding="utf-8"))
    return verdict


def leave_black_with_a_king(players):
    players.lay("R1")
    players.move("a1a5")
    players.think()
    players.lay("R8")
    players.move("e8e7")


def test_a_wrong_piece_raises_the_alarm_until_it_is_put_back(evening, kibitz_home):
    players, at = evening.players, evening.at
    players.lay("R2")
    expect(at("#detail")).to_contain_text("rank 2 or file b")
    players.move("a1a2")
    players.think()
    expect(at("#headline")).to_have_text("White: Wrong piece")
    expect(at('#board [data-mark="allowed"]')).to_have_attribute("data-square", "b2")

    players.move("a2a1")
    players.move("b2b3")
    players.think()
    expect(at("#headline")).to_have_text("Black to play a card")
    expect(at("#flags li")).to_contain_text("Put right")
    verdict = saved_verdict(kibitz_home)
    assert ([turn["move"] for turn in verdict["turns"]], verdict["flags"]) == (["b2b3"], [])


def test_a_question_is_answered_with_one_tap(evening, kibitz_home):
    players, at = evening.players, evening.at
    players.lay_one_of("R2", "W")
    players.move("b2b3")
    players.think()
    expect(at("#question p")).to_have_text("Which card was played on turn 1?")
    expect(at("#question button")).to_have_text(["Red 2", "Wild"])
    evening.press("#question button:last-child")
    expect(at("#question")).to_be_hidden()
    assert saved_verdict(kibitz_home)["turns"][0]["card"] == "W"


def test_a_missed_uno_can_be_caught(evening, kibitz_home):
    leave_black_with_a_king(evening.players)
    evening.players.think()
    expect(evening.at("#headline")).to_have_text("Black: Missed “uno”")
    evening.press("#catch")
    expect(evening.at("#detail")).to_contain_text("White wins")
    assert saved_verdict(kibitz_home)["result"] == "1-0"


def test_pressing_uno_in_time_raises_no_flag(evening, kibitz_home):
    leave_black_with_a_king(evening.players)
    evening.press("#uno")
    expect(evening.at("#turns .call")).to_have_text("uno!")
    assert saved_verdict(kibitz_home)["flags"] == []


def test_a_fault_in_a_photo_is_shown_while_that_photo_is_up(monkeypatch):
    photos = (Frame(picture(0), time, at_rest=True) for time in (0, 10, 20))
    players = Players(SimpleNamespace(show=lambda level: pipeline.take(next(photos))))
    monkeypatch.setattr("kibitz.table.pipeline.Observer", lambda *arguments, **options: players)
    pipeline = Pipeline(Setup.checked("uno-chess", fen=FEN), listening=False)
    players.sit_down("R5")
    players.lay("R2")
    players.move("a1a2")
    assert [flag.code for flag in pipeline.judge.view().alarms] == ["wrong-piece"]
