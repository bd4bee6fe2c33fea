"""The dashboard in a real browser."""

import io
import re
import socket
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from vision.geometry import homography, project
from webui.server import Server
from webui.table import CardView, FlagView, Notice, TurnView

PATIENCE = 60  # Seconds before a hung test gives up. No test depends on being fast.
expect.set_options(timeout=PATIENCE * 1000)

RED_3 = CardView("R3", "red 3")
WRONG_PIECE = FlagView(
    turn=2,
    code="wrong-piece",
    message="A red 3 moves a piece on rank 3 or file c; this pawn was on e7.",
    remedy="Put the pawn back on e7.",
    side="black",
    squares=("e7", "e5"),
)


@pytest.fixture
def page(browser_page, server):
    browser_page.goto(server.url)
    expect(browser_page.locator("#headline")).to_have_text("White to play a card")
    return browser_page


def marked(page, mark, within="#board"):
    squares = page.locator(f'{within} [data-mark="{mark}"]').all()
    return {square.get_attribute("data-square") for square in squares}


def jpeg(colour):
    encoded = io.BytesIO()
    Image.new("RGB", (64, 48), colour).save(encoded, "JPEG")
    return encoded.getvalue()


def test_everything_loads_and_all_of_it_from_kibitz(browser_page, server):
    requested, failed = [], []
    browser_page.on("request", lambda request: requested.append(request.url))
    browser_page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    browser_page.goto(server.url)
    expect(browser_page.locator("#board img")).to_have_count(32)
    for piece in browser_page.locator("#board img").all():
        expect(piece).to_have_js_property("complete", True)
    assert all(url.startswith(server.url) for url in requested)
    assert not failed


def test_a_card_shows_with_the_pieces_that_it_allows(page, table):
    table.show(
        fen="4k3/2p5/8/8/4P3/8/8/4K3",
        last_move="e2e4",
        side_on_turn="black",
        top_card=RED_3,
        card_pending=True,
        allows="A red 3 lets Black move a piece on rank 3 or file c.",
        allowed_squares=("c7",),
    )
    expect(page.locator("#headline")).to_have_text("Black to play")
    expect(page.locator("#detail")).to_contain_text("rank 3 or file c")
    expect(page.get_by_label("Top card: red 3")).to_be_visible()
    expect(page.get_by_alt_text("white pawn on e4")).to_be_visible()
    expect(page.locator("#board .moved")).to_have_count(2)
    expect(page.locator('#board [data-square="a1"]')).to_have_class("square dark")
    assert marked(page, "allowed") == {"c7"}


def test_an_alarm_takes_over_the_banner_and_stays_listed_afterwards(page, table):
    uno_button = page.locator("#uno").bounding_box()
    table.show(flags=(WRONG_PIECE,))
    expect(page.locator("#headline")).to_have_text("Black: Wrong piece")
    expect(page.locator("#detail")).to_have_text(WRONG_PIECE.message)
    expect(page.locator("#remedy")).to_have_text(WRONG_PIECE.remedy)
    expect(page).to_have_title(re.compile("Wrong piece"))
    assert marked(page, "fault") == {"e7", "e5"}
    assert page.locator("#uno").bounding_box() == uno_button

    table.show(flags=(FlagView(2, "wrong-piece", WRONG_PIECE.message, state="played-on"),))
    expect(page.locator("#remedy")).to_be_hidden()
    expect(page.locator("#flags li")).to_contain_text(WRONG_PIECE.message)
    expect(page.locator("#flag-count")).to_have_text("1")
    assert marked(page, "fault") == set()


def test_the_turn_list_follows_a_long_game(page, table):
    turns = [TurnView(number, "white", RED_3, "Nf3") for number in range(1, 80)]
    last = TurnView(80, "black", CardView("R+2", ""), "then", (RED_3, RED_3), calls=("uno-late",))
    table.show(turns=(*turns, last))
    expect(page.locator("#turns li")).to_have_count(80)
    expect(page.locator("#turns li").last).to_be_in_viewport()
    expect(page.locator("#turns li").last).to_have_text("80R+2thenR3R3late uno")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_grid_is_drawn_in_perspective(page, table):
    corners = ((100, 650), (900, 690), (760, 120), (260, 90))
    table.show(
        picture_size=(1280, 720),
        board_corners=corners,
        pile_corners=((1000, 300), (1100, 300), (1100, 450), (1000, 450)),
        allowed_squares=("c7",),
    )
    expect(page.locator("#overlay .pile")).to_be_visible()
    drawn = page.locator('#overlay [data-square="c7"]').get_attribute("points")
    to_picture = homography([(0, 0), (8, 0), (8, 8), (0, 8)], corners)
    wanted = project(to_picture, [(2, 6), (3, 6), (3, 7), (2, 7)])
    assert np.array(re.split("[ ,]", drawn), float) == pytest.approx(wanted.ravel(), abs=0.01)


def test_the_picture_follows_the_camera(page, table):
    for channel, colour in enumerate(["red", "lime"]):
        table.jpeg = jpeg(colour)
        brightness = f"picture.getContext('2d').getImageData(9, 9, 1, 1).data[{channel}]"
        assert page.wait_for_function(f"() => {brightness} > 200")


@pytest.mark.parametrize(
    ("changes", "headline", "detail"),
    [
        ({"status": "searching", "status_message": "No board."}, "Looking for", "No board."),
        ({"status": "failed", "status_message": "No picture."}, "Not refereeing", "No picture."),
        ({"status": "finished"}, "End of the recording", "no turns and no flags"),
        ({"result": "1-0", "result_reason": "White wins."}, "Game over", "White wins."),
    ],
)
def test_the_banner_says_when_no_turn_is_awaited(page, table, changes, headline, detail):
    table.show(**changes)
    expect(page.locator("#headline")).to_contain_text(headline)
    expect(page.locator("#detail")).to_contain_text(detail)


def test_a_notice_shows_as_plain_text_with_its_squares(page, table):
    table.show(notices=(Notice("What is on <b>d4</b>?", ("d4",)),))
    expect(page.locator("#notices")).to_have_text("What is on <b>d4</b>?")
    assert marked(page, "doubt") == {"d4"}


def test_the_buttons_and_their_keys_send_calls(page, table):
    for name, key in [("uno", "u"), ("catch", "c")]:
        page.locator(f"#{name}").click()
        assert table.commands.get(timeout=PATIENCE) == name
        page.keyboard.press(key)
        assert table.commands.get(timeout=PATIENCE) == name


def test_a_game_under_way_is_not_dropped_by_one_click(page, table):
    table.show(turns=(TurnView(1, "white", RED_3, "c4"),))
    expect(page.locator("#turns li")).to_have_count(1)
    page.locator("#new-game").click()
    page.get_by_text("Keep playing").click()
    page.locator("#uno").click()
    assert table.commands.get(timeout=PATIENCE) == "uno"

    page.locator("#new-game").click()
    page.locator("#start-again").click()
    assert table.commands.get(timeout=PATIENCE) == "new-game"


def test_the_log_downloads(page):
    with page.expect_download() as started:
        page.get_by_text("Download log").click()
    assert started.value.suggested_filename == "game.kibitz"
    assert "1. R2:e4" in Path(started.value.path()).read_text(encoding="utf-8")


def test_sound_once_switched_on_marks_each_alarm_once(page, table):
    page.evaluate("window.notes = 0; OscillatorNode.prototype.stop = () => notes++; null")
    page.get_by_text("Sound: off").click()
    table.show(flags=(WRONG_PIECE,))
    expect(page.locator("#remedy")).to_be_visible()
    table.show(source="camera 1")
    expect(page.locator("#source")).to_have_text("camera 1")
    assert page.evaluate("notes") == 4  # Two on switching on, two for the alarm.


def test_recordings_the_demo_and_plain_chess_are_told_apart(page, table):
    expect(page.locator("#simulated")).to_be_hidden()
    table.show(live=False, listening=False, simulated=True)
    expect(page.locator("#simulated")).to_contain_text("simulated")
    expect(page.locator("#simulated")).to_be_visible()
    expect(page.locator("#uno")).to_be_disabled()
    expect(page.locator("#new-game")).to_have_text("Play again")

    table.show(uses_cards=False, top_card=None)
    expect(page.locator("#headline")).to_have_text("White to play")
    expect(page.locator("#uno")).to_be_hidden()
    expect(page.locator("#top-card")).to_be_hidden()


def test_a_narrow_window_keeps_the_alarm_and_the_buttons_in_view(page, table):
    page.set_viewport_size({"width": 400, "height": 800})
    table.show(flags=(WRONG_PIECE,))
    expect(page.locator("#remedy")).to_be_in_viewport()
    expect(page.locator("#uno")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_page_says_when_kibitz_stops_and_carries_on_when_it_is_back(browser_page, table):
    # A named port, as in real use: the server will not take one that it picked back at once.
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    headline, uno_button = browser_page.locator("#headline"), browser_page.locator("#uno")
    with Server(table, port) as server:
        browser_page.goto(server.url)
        expect(headline).to_have_text("White to play a card")
    expect(headline).to_have_text("Kibitz is not running")
    expect(uno_button).to_be_disabled()
    with Server(table, port):
        expect(headline).to_have_text("White to play a card")
        expect(uno_button).to_be_enabled()
