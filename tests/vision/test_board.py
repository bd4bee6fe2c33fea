"""The board, through the shipped weights."""

from dataclasses import replace

import chess
import cv2
import numpy as np
import pytest

from datasets.arms import draw_arm, lay_arm
from kibitz.demo import demo_setup
from referee.evidence import CONTENTS
from referee.judge import placement_of
from vision import network
from vision.board.change import Squares
from vision.board.close_ups import CLOSE_UP_SIZE, nudged, viewpoint_of
from vision.board.learning import TableLooks
from vision.board.namer import kinds_of, named_closely
from vision.board.orientation import agreement, by_royals
from vision.board.reader import SIDES, as_contents, read_cells
from vision.board.rereading import reread
from vision.board.search import find_boards
from vision.board.view import cells_of_squares, far_side_first
from vision.geometry import rectangle
from vision.observer import Observer
from vision.sources import Frame
from vision.stills import see_board

START = placement_of(chess.Board(demo_setup().start.fen))
BEFORE, AFTER = 1.0, 8.5  # Seconds of the demo, either side of Bc4-b5.


def sides(placement):
    return ["." if letter == "." else letter.isupper() for letter in placement]


def changed_squares(observation):
    return {
        chess.square_name(i) for i, change in enumerate(observation.board.changed) if change > 0.5
    }


def watched(*images, at_rest=True):
    observer = Observer(START, deck=None)
    frames = (Frame(image, index / 10, at_rest) for index, image in enumerate(images))
    return observer, [seen for frame in frames for seen in observer.look(frame)]


def test_squares_are_mapped_to_cells_for_every_orientation():
    view = rectangle(8, 8)
    assert cells_of_squares(view, view[::-1])[[0, 7, 56]].tolist() == [56, 63, 0]
    for turn in range(4):
        for named in (np.roll(view, turn, axis=0), np.roll(view[::-1], turn, axis=0)):
            assert sorted(cells_of_squares(view, named)) == list(range(64))


def test_the_far_edge_goes_to_the_top_however_the_camera_is_turned():
    sideways = np.array([(500, 150), (500, 350), (100, 450), (100, 50)], "f4")
    for turn in range(4):
        assert far_side_first(np.roll(sideways, turn, axis=0)).tolist() == sideways.tolist()


@pytest.mark.parametrize("turns", range(4))
def test_one_photo_gives_the_position_whichever_way_up(demo_frame, turns):
    sight = see_board(np.rot90(demo_frame(BEFORE), turns).copy())
    assert sides(sight.placement) == sides(START)


def test_the_camera_is_placed_alike_in_a_picture_that_was_squashed_square(demo_frame):
    image = demo_frame(BEFORE)
    [cells], (height, width) = find_boards(image), image.shape[:2]
    squashed = viewpoint_of(image[:, :height], cells.corners * (height / width, 1))
    assert squashed.widening == pytest.approx(width / height)
    assert squashed.under_camera == pytest.approx(viewpoint_of(image, cells.corners)[0], abs=0.1)


def test_a_nudged_close_up_is_shifted_and_zoomed_about_the_foot_of_its_piece():
    upside_down = 500 - 2 * rectangle(*CLOSE_UP_SIZE)[None]
    assert nudged(upside_down, 4, 1) == pytest.approx(upside_down + 8)
    assert nudged(upside_down, 0, 2)[0, 0] == pytest.approx((500 - 35, 500 - 84))


def test_close_ups_name_the_kinds_with_no_help_from_afar_and_shapes_change_no_side(demo_frame):
    image, true = demo_frame(BEFORE), as_contents(START)
    corners, taken = see_board(image).corners, np.array([each != "." for each in START])
    blank, chosen = np.full_like(true, 1 / 13), taken & (taken.cumsum() % 3 == 0)
    two, three = (named_closely(image, corners, blank, chosen, by_shape=by) for by in (False, True))
    right = kinds_of(true).argmax(axis=1)[chosen]
    sureness = [kinds_of(each)[chosen, right].mean() for each in (two, three)]
    assert 0.5 < sureness[0] < sureness[1]
    assert three @ SIDES == pytest.approx(two @ SIDES)


def test_a_move_changes_its_two_squares_and_dimming_the_lamp_none(demo_frame):
    before, after = demo_frame(BEFORE), demo_frame(AFTER)
    _, (_, *later) = watched(before, cv2.convertScaleAbs(before, alpha=0.6), after)
    assert [found for found in map(changed_squares, later) if found] == [{"c4", "b5"}]


def test_only_the_changed_part_of_a_board_goes_through_the_network(demo_frame, monkeypatch):
    [before], after = find_boards(demo_frame(BEFORE)), demo_frame(AFTER)
    whole, areas, run = read_cells(after, before.corners, keep_order=True), [], network.run

    def measuring(name, images):
        areas.append(images[0].size / before.view.size)
        return run(name, images)

    monkeypatch.setattr(network, "run", measuring)
    reread(demo_frame(BEFORE + 0.2), before)
    assert areas == []
    part = reread(after, before)
    assert 0 < sum(areas) < 0.7
    assert np.abs((part.contents - whole.contents) @ SIDES).max() < 0.1


def test_armies_of_one_shade_are_told_apart_by_their_kings_and_queens(demo_frame):
    image = demo_frame(BEFORE)
    [cells], named = find_boards(image), see_board(image).corners
    # As for red against green: every piece reads as either side, and the position is symmetric.
    logits = cells.all_logits.copy()
    logits[:, 1:7] = logits[:, 7:13] = np.maximum(logits[:, 1:7], logits[:, 7:13])
    logits[:, 0] = -20
    unsure = replace(cells, all_logits=logits)
    for first_guess in (named, np.roll(named, 2, axis=0)):
        assert np.array_equal(by_royals(image, unsure, first_guess, as_contents(START)), named)


def test_the_board_is_followed_when_the_camera_is_knocked(demo_frame):
    knock = cv2.getRotationMatrix2D((300, 200), 12, 0.92)
    observer, seen = watched(
        demo_frame(BEFORE), cv2.warpAffine(demo_frame(AFTER), knock, (960, 540))
    )
    assert changed_squares(seen[-1]) == {"c4", "b5"}
    assert observer.problem == ""


def test_a_board_is_recognised_by_its_learned_sides(demo_frame):
    image = demo_frame(BEFORE)
    [cells], named = find_boards(image), see_board(image).corners
    expected, looks = as_contents(START.swapcase()), TableLooks()
    unlearned = agreement(cells, named, expected, looks)
    looks.start_from(Squares.of(cells, named), expected, np.ones(64, bool))
    assert unlearned < 0.7 < 0.85 < agreement(cells, named, expected, looks)


@pytest.mark.parametrize("pixels", range(20, 110, 12))
def test_a_board_slid_by_whole_squares_is_not_read_as_moves(demo_frame, pixels):
    _, seen = watched(demo_frame(BEFORE), np.roll(demo_frame(AFTER), pixels, axis=1))
    assert changed_squares(seen[-1]) == {"c4", "b5"}


def test_a_hand_is_waited_out_and_one_that_stays_is_looked_past(demo_frame):
    before, covered = demo_frame(BEFORE), demo_frame(AFTER)
    lay_arm(covered, draw_arm(np.random.default_rng(1)), np.array([520, 330]), -0.6, 10)
    observer, seen = watched(*[before] * 5, *[covered] * 30, at_rest=False)
    assert observer.status == "hand"
    assert changed_squares(seen[1]) == {"c4", "b5"}
    assert len(set(seen[1].board.contents[chess.H1])) == 1


def test_a_board_that_goes_out_of_view_is_said_to_be_lost(demo_frame):
    image = demo_frame(BEFORE)
    observer, seen = watched(image, np.full_like(image, 8))
    assert len(seen) == 1 and observer.status == "searching" and observer.problem


def test_no_game_begins_from_another_position(demo_frame):
    observer = Observer(placement_of(chess.Board()), deck=None)
    assert observer.look(Frame(demo_frame(BEFORE), 0, True)) == []
    assert observer.awaits_set_up


def test_a_set_is_learned_from_lessons_and_unlearned_without_them():
    rng = np.random.default_rng(0)
    placement = placement_of(chess.Board())
    looks_of = rng.normal(size=(len(CONTENTS), 32))
    features = as_contents(placement) @ looks_of + rng.normal(0, 0.1, (64, 32))
    misread = 0.9 * as_contents(placement.replace("P", "p")) + 0.1 / len(CONTENTS)
    squares, looks = Squares(np.zeros(64), features, misread), TableLooks()
    looks.remember(0.0, squares, np.ones(64, bool))

    def read():
        return "".join(CONTENTS[index] for index in looks.contents(squares).argmax(axis=1))

    looks.learn(((0.0, placement),))
    assert read() == placement
    looks.learn(())
    assert read() == placement.replace("P", "p")


@pytest.mark.parametrize("order", [1, -1], ids=["made", "undone"])
def test_a_capture_before_the_first_look_is_not_learned_away(order):
    fens = ("4k3/8/8/4p3/8/5N2/8/4K3", "4k3/8/8/4N3/8/8/8/4K3")[::order]
    saved, table = (placement_of(chess.BaseBoard(fen)) for fen in fens)
    features = as_contents(table) @ np.random.default_rng(0).normal(size=(len(CONTENTS), 32))
    squares, looks = Squares(np.zeros(64), features, 0.9 * as_contents(table) + 0.007), TableLooks()
    looks.start_from(squares, as_contents(saved), np.ones(64, bool))
    assert "".join(CONTENTS[index] for index in looks.contents(squares).argmax(axis=1)) == table


def test_sides_are_learned_from_the_start_but_kinds_and_gaps_are_not():
    start = placement_of(chess.Board())
    table = "RNBKQBNR" + "PPPP.PPP" + start[16:]
    features = as_contents(table) @ np.random.default_rng(0).normal(size=(len(CONTENTS), 32))
    misread = 0.9 * as_contents(table.replace("P", "p")) + 0.1 / len(CONTENTS)
    squares, looks = Squares(np.zeros(64), features, misread), TableLooks()
    looks.start_from(squares, as_contents(start), np.ones(64, bool))
    assert "".join(CONTENTS[index] for index in looks.contents(squares).argmax(axis=1)) == table
