"""Less Chess through the real vision code, on the demo clip."""

from dataclasses import replace
from itertools import islice

import chess
import cv2
import numpy as np
import pytest

import kibitz
from kibitz.demo import demo_clip
from kibitz.games.less_chess.pipeline import LessPipeline
from kibitz.table.setup import Setup
from referee.errors import InputError
from referee.judge import placement_of
from referee.log import to_json
from vision.board.watcher import BoardWatcher
from vision.geometry import homography, overlap, project, rectangle, resized
from vision.less.printed import printed_deck, printed_faces
from vision.less.sighting import cards_near
from vision.pointers import Layout, Pointers
from vision.sources import Frame, open_source

CARDS = "RPBNRNBPN"
MOVES = ["R@e2", "P@d8", "B@f1", "N@f8", "e2e6", "f8g6", "f1b5", "P@c8", "N@f6"]


@pytest.fixture(scope="module")
def demo():
    """The game as it was refereed, and a picture of the table after each of its first turns."""
    pipeline, photos = LessPipeline(Setup.checked("less-chess"), live=False), {}
    with open_source(str(demo_clip("less-chess"))) as source:
        for frame in islice(source.frames(), 0, None, 2):  # As a slow camera gives them.
            pipeline.take(frame)
            if (view := pipeline.judge.view()).state.turn_count < 3:
                photos.setdefault(view.state.turn_count, frame.image)
    pipeline.finish("the demo")
    return pipeline, list(photos.values())


def test_the_demo_is_won_after_a_fault_that_is_put_right(demo):
    verdict = to_json(demo[0].judge.view().record)
    assert "".join(turn["card"] for turn in verdict["turns"]) == CARDS
    assert [turn["move"] for turn in verdict["turns"]] == MOVES
    assert (verdict["result"], verdict["flags"], len(verdict["repaired"])) == ("1-0", [], 1)


def test_photos_with_no_card_in_view_from_across_the_table(demo, tmp_path):
    edge = int(demo[0].board_corners[:, 0].max()) + 20
    for number, photo in enumerate(demo[1]):
        cv2.imwrite(str(tmp_path / f"{number}.png"), photo[::-1, edge::-1])
    verdict = kibitz.transcribe(tmp_path, game="less-chess")
    assert [(t["card"], t["move"]) for t in verdict["turns"]] == [("?", m) for m in MOVES[:2]]


def test_piles_that_are_pointed_out_are_read_there(demo):
    pipeline = LessPipeline(Setup.checked("less-chess"), live=True)
    white, black = (outline.mean(axis=0) + 9 for outline in demo[0].observer.pile_outlines)
    pipeline.look_afresh(Pointers(demo[0].board_corners, None, {"white": white, "black": black}))
    for number, photo in enumerate(demo[1]):
        pipeline.take(Frame(photo, 10.0 * number, at_rest=True))
    assert [t["card"] for t in to_json(pipeline.judge.view().record)["turns"]] == ["R", "P"]


def test_a_card_that_lay_there_already_is_not_taken_for_one_just_turned(demo):
    setup = Setup.checked("less-chess", fen="3pk3/8/8/8/8/8/4R3/4K3")
    pipeline = LessPipeline(setup, live=True)
    spots = {"white": demo[0].observer.pile_outlines[0].mean(axis=0)}
    pipeline.look_afresh(Pointers(demo[0].board_corners, None, spots))
    pipeline.take(Frame(demo[1][2], 0.0, at_rest=True))
    assert pipeline.judge.piles.waiting(True).is_known
    assert pipeline.judge.view().pending_card is None


@pytest.mark.parametrize(("exposure", "burnt_out"), [(1, False), (2, True)])
def test_a_light_piece_may_come_unseen_to_a_square_that_is_burnt_out(demo, exposure, burnt_out):
    frame = Frame(cv2.convertScaleAbs(demo[1][0], alpha=exposure), 0.0)
    kings = placement_of(chess.Board("4k3/8/8/8/8/8/8/4K3"))
    watcher = BoardWatcher(kings, demo[0].board_corners, sparse=True)
    assert watcher.find(frame.image)
    faint = watcher.report(frame).faint
    assert (chess.E4 in faint, chess.D4 in faint) == (burnt_out, False)


@pytest.mark.parametrize("name", "PNBRQ")
def test_a_card_that_a_low_camera_sees_askew_is_read_as_from_above(name):
    board = np.array([(330, 200), (770, 200), (900, 400), (150, 400)], "f4")
    card = rectangle(1.4, 2.2) - (0.7, 1.1)
    turned = card @ np.array([(0.8, 0.6), (-0.6, 0.8)]) + (10.5, 3)
    outline = project(homography(rectangle(8, 8), board), turned).astype("f4")
    face = printed_faces()[name]
    onto = homography(rectangle(*face.shape[1::-1]), outline * 4)
    large = cv2.warpPerspective(face, onto, (5120, 2880), borderValue=(60, 80, 110))
    seen = cards_near(resized(large, 0.25), printed_deck(), board, outline, 1.2)
    assert seen[0].name == name and overlap(seen[0].outline, outline) > 0.8


def test_a_board_with_its_kings_elsewhere_is_refused_with_where_they_go(demo):
    pipeline = LessPipeline(Setup.checked("less-chess", fen="k7/8/8/8/8/8/8/2K5"), live=False)
    pipeline.take(Frame(np.array(demo[1][0]), 0.0, at_rest=True))
    with pytest.raises(InputError, match="White's on c1, Black's on a8"):
        pipeline.finish("the photo")


def test_two_turns_that_the_camera_missed_are_worked_out_and_mentioned(demo):
    pipeline = LessPipeline(Setup.checked("less-chess"), live=True)
    for step in range(25):
        pipeline.take(Frame(demo[1][0 if step < 5 else 2], 0.25 * step + 20 * (step >= 5)))
    view = pipeline.judge.view()
    assert [turn["move"] for turn in to_json(view.record)["turns"]] == MOVES[:2]
    assert "last two turns" in view.notices[0].message and not pipeline.judge.is_catching_up


@pytest.mark.parametrize(
    ("card_moved", "board_moved", "pending"), [(15, 0, "R"), (0, 0, None), (15, 15, None)]
)
def test_a_twin_from_during_a_restart_is_told_by_how_it_lies(
    demo, card_moved, board_moved, pending
):
    record = demo[0].judge.view().record
    layout = None
    for _ in range(2):
        pipeline = LessPipeline(Setup.checked("less-chess"), live=True)
        pipeline.recalled = layout
        pipeline.take_up(replace(record, events=record.events[:2]))
        for step in range(8):
            pipeline.take(Frame(demo[1][2], 0.5 * step))
        middle, cards = pipeline.layout.middle, pipeline.layout.cards
        cards = [(name, np.add(at, card_moved * (name == "R"))) for name, at in cards]
        layout = Layout((middle[0] + board_moved, middle[1]), cards=cards)
    card = pipeline.judge.view().pending_card
    assert (card and card.face) == pending


def test_a_saved_game_is_taken_up_with_the_turn_and_the_card_that_came_meanwhile(demo):
    record = demo[0].judge.view().record
    pipeline = LessPipeline(Setup.checked("less-chess"), live=True)
    pipeline.take_up(replace(record, events=record.events[:1]))
    for step in range(8):
        pipeline.take(Frame(demo[1][2], 0.5 * step))
    assert pipeline.judge.view().record.events == record.events[:2]
