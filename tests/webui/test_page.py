"""The table's page in a real browser: what it shows, and its one-tap controls."""

import re
import socket
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.webui.looks import assert_fit_for_everyone
from tests.webui.staging import (
    CARDS,
    QUESTION,
    TURNS,
    WRONG_PIECE,
    jpeg,
    sent,
    show_fault,
    squares_with,
)
from webui import commands
from webui.server import Server
from webui.table import FlagView, Notice, TurnView


@pytest.fixture
def page(browser_page, server):
    browser_page.add_init_script("localStorage['kibitz.sound'] = 'false'")
    browser_page.goto(server.url)
    expect(browser_page.locator("#headline")).to_have_text("White to play a card")
    return browser_page


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


def test_everything_loads_from_kibitz_and_the_screen_stays_on(browser_page, server, table):
    requested, failed = [], []
    browser_page.on("request", lambda request: requested.append(request.url))
    browser_page.on("response", lambda reply: reply.status >= 400 and failed.append(reply.url))
    browser_page.add_init_script("""navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new DOMException("As in Safari.", "NotAllowedError");
        return (window.lock = {released: false, release() { this.released = true; }});
    };
    addEventListener("click", () => (window.tapped = true), true)""")
    table.jpeg = jpeg("red")
    browser_page.goto(server.url)
    expect(browser_page.locator("#board cg-board piece")).to_have_count(32)
    browser_page.wait_for_function(
        "() => document.querySelector('canvas').getContext('2d').getImageData(9, 9, 1, 1).data[0]"
    )
    assert all(url.startswith(server.url) for url in requested)
    assert not failed
    browser_page.locator("#headline").click()
    assert browser_page.evaluate("lock.released") is False
    table.show(result="1-0")
    browser_page.wait_for_function("() => lock.released")


def test_the_banner_and_the_board_follow_the_game(page, table):
    table.show(
        fen="4k3/2p5/8/8/4P3/8/8/4K3",
        last_move="e2e4",
        side_on_turn="black",
        black="<b>Mats</b>",
        top_card=CARDS["R3"],
        card_pending=True,
        allows="A red 3 lets Black move a piece on rank 3 or file c.",
        allowed_squares=("c7",),
        notices=(Notice("What is on <b>d4</b>?", ("d4",)),),
    )
    board = page.locator("#board")
    expect(page.locator("#headline")).to_have_text("<b>Mats</b> to play")
    expect(page.locator("#detail")).to_contain_text("rank 3 or file c")
    expect(page.locator("#notices")).to_have_text("What is on <b>d4</b>?")
    expect(page.get_by_label("Top card: red 3")).to_be_visible()
    expect(board.get_by_label("White: king e1, pawn e4. Black: king e8, pawn c7.")).to_be_visible()
    assert squares_with(board, "last-move") == {"e2", "e4"}
    assert (squares_with(board, "mark-allowed"), squares_with(board, "mark-doubt")) == (
        {"c7"},
        {"d4"},
    )

    for changes, headline, detail in [
        ({"status": "searching", "status_message": "No board."}, "Looking for", "No board."),
        ({"status": "finished"}, "End of the recording", "no turns and no flags"),
        ({"result": "1-0", "result_reason": "White wins."}, "Game over", "White wins."),
        ({"status": "failed", "status_message": "No picture."}, "Not refereeing", "No picture."),
    ]:
        table.show(**changes)
        expect(page.locator("#headline")).to_contain_text(headline)
        expect(page.locator("#detail")).to_contain_text(detail)
    expect(page.get_by_role("link", name="Open set-up")).to_have_attribute(
        "href", "/tables/1/setup"
    )


def test_a_fault_shows_its_evidence_and_can_be_overruled_then_or_later(page, table):
    uno_button = page.locator("#uno").bounding_box()
    show_fault(table)
    expect(page.locator("#headline")).to_have_text("Black: Wrong piece")
    expect(page.locator("#remedy")).to_have_text(WRONG_PIECE.remedy)
    expect(page).to_have_title(re.compile("Wrong piece"))
    expect(page.locator("#board .arrow.fault")).to_have_attribute("data-move", "e7e5")
    expect(page.locator("#board .arrow.back")).to_have_attribute("data-move", "e5e7")
    expect(page.locator("#evidence")).to_contain_text(WRONG_PIECE.allows)
    for moment in ("before", "after"):
        expect(page.get_by_alt_text(moment)).to_have_js_property("naturalWidth", 64)
    assert squares_with(page.locator("#board"), "mark-fault") == {"e7", "e5"}
    assert page.locator("#uno").bounding_box() == uno_button
    press(page, "Let it stand")
    assert sent(table) == commands.LetStand()

    table.show(flags=(replace(WRONG_PIECE, state="played-on"),))
    expect(page.locator("#evidence")).to_be_hidden()
    expect(page.locator("#flag-count")).to_have_text("1")
    page.locator("#flags button").click()
    expect(page.locator("dialog .arrow.fault")).to_have_attribute("data-move", "e7e5")
    press(page, "Dismiss")
    assert sent(table) == commands.Dismiss(2, "wrong-piece")

    table.show(flags=(replace(WRONG_PIECE, state="dismissed"), FlagView(2, "missed-uno", "")))
    press(page, "They said it")
    assert sent(table) == commands.Dismiss(2, "missed-uno")
    expect(page.locator("#flag-count")).to_have_text("1")


def test_calls_and_answers_take_one_tap_or_one_key(page, table):
    table.show(question=QUESTION)
    press(page, "Wild")
    assert sent(table) == commands.Answer(7, 1)
    page.keyboard.press("3")
    assert sent(table) == commands.Answer(7, 2)
    for name, command in [("uno", commands.Uno()), ("catch", commands.Catch())]:
        page.locator(f"#{name}").click()
        assert sent(table) == command
        page.keyboard.press(name[0])
        assert sent(table) == command

    expect(page.locator("#uno-due")).to_be_hidden()
    table.show(uno_due="black", ears="on", calls_heard=1)
    expect(page.locator("#uno-due")).to_contain_text("Black")
    expect(page.locator("#ears")).to_contain_text("Listening")
    table.refusal = "There is nothing to pause."
    press(page, "Pause")
    expect(page.locator("#toast")).to_have_text(table.refusal)


def test_a_notice_that_a_resync_would_settle_offers_one(page, table):
    table.show(source_kind="camera", notices=(Notice("Disk full."), Notice("Lost.", resync=True)))
    page.locator("#notices").get_by_role("button", name="Resync").click()
    page.get_by_role("button", name="Read the table").click()
    assert sent(table) == commands.Resync()


def test_the_turn_list_follows_a_long_game(page, table):
    turns = [TurnView(number, "white", CARDS["R3"], "Nf3") for number in range(1, 80)]
    discards = (CARDS["R3"], CARDS["G1"])
    last = TurnView(80, "black", CARDS["R+2"], "", discards, calls=("uno-late",), corrected=True)
    table.show(turns=(*turns, last))
    lines = page.locator("#turns button")
    expect(lines.last).to_have_text("80R+2R3G1Late unocorrected")
    expect(lines.last).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    lines.last.press("ArrowUp")
    expect(lines.nth(78)).to_be_focused()


def test_only_the_turns_that_changed_are_drawn_again(page, table):
    turns = [TurnView(number, "white", CARDS["R3"], "Nf3") for number in range(1, 5)]
    lines = page.locator("#turns button")
    table.show(turns=tuple(turns))
    expect(lines).to_have_count(4)
    lines.evaluate_all("(lines) => lines.forEach((line) => (line.wasThere = true))")
    lines.nth(1).focus()
    table.show(turns=(turns[0], replace(turns[1], action="e4"), turns[2]))
    expect(lines).to_have_text(["1R3Nf3", "2R3e4", "3R3Nf3"])
    expect(lines.nth(1)).to_be_focused()
    marks = lines.evaluate_all("(lines) => lines.map((line) => [line.wasThere, line.tabIndex])")
    assert marks == [[True, -1], [None, -1], [True, 0]]


def test_a_game_is_steered_and_ended_but_not_by_one_stray_tap(page, table):
    table.show(turns=TURNS)
    for names, command in [
        (["Take back"], commands.TakeBack()),
        (["More…", "New game", "Keep playing", "Pause"], commands.Pause()),
        (["More…", "New game", "Start a new game"], commands.NewGame()),
        (["More…", "Resign", "Black resigns"], commands.Resign("black")),
        (["More…", "Agree a draw", "Agree a draw"], commands.AgreeDraw()),
        (["More…", "Resync from the table", "Read the table"], commands.Resync()),
    ]:
        press(page, *names)
        assert sent(table) == command
        expect(page.locator("dialog")).to_have_count(0)
    for changes, name, command in [
        ({"paused": True}, "Resume", commands.Resume()),
        ({"paused": False, "result": "0-1"}, "Rematch", commands.Rematch()),
        ({"unfinished_game": 9}, "Continue it", commands.ContinueGame(9)),
        ({"live": False}, "Hurry", commands.Hurry(on=True)),
        ({}, "Play again", commands.NewGame()),
    ]:
        table.show(**changes)
        press(page, name)
        assert sent(table) == command

    press(page, "More…")
    with page.expect_download() as started:
        page.get_by_text("Download log").click()
    assert "1. R2:e4" in Path(started.value.path()).read_text(encoding="utf-8")


def test_the_demo_and_plain_chess_are_told_apart(page, table):
    table.show(live=False, listening=False, simulated=True)
    expect(page.locator("h1")).to_contain_text("simulated")
    expect(page.locator("#uno")).to_be_disabled()
    table.show(uses_cards=False, top_card=None)
    expect(page.locator("#headline")).to_have_text("White to play")
    expect(page.locator("#uno")).to_be_hidden()
    expect(page.locator("#top-card")).to_be_hidden()
    expect(page.locator(".board-files")).to_have_text("abcdefgh")

    table.show(configured=False)
    expect(page).to_have_url(re.compile("/tables/1/setup$"))


def test_a_paired_player_is_offered_nothing_that_is_the_hosts(browser_page, server, table):
    page, me = browser_page, {"role": "player", "table": 1, "side": "black"}
    page.route("**/api/me", lambda route: route.fulfill(json=me))
    table.show(configured=False, library_id=4, unfinished_game=3)
    page.goto(server.url)
    expect(page.locator("#headline")).to_have_text("Not set up yet")
    table.show(configured=True, status="failed")
    expect(page.locator("#headline")).to_have_text("Not refereeing")
    expect(page.locator("#board .cg-wrap")).to_have_class(re.compile("orientation-black"))
    press(page, "More…")
    expect(page.locator("nav a")).to_have_text(["Play", "Watch", "Learn"])
    expect(page.locator("#unfinished")).to_be_hidden()
    expect(page.locator("[href$=setup], [href*=library], :text('Pair a')")).to_have_count(0)
    press(page, "Resign")
    expect(page.locator("dialog button")).to_have_text(["Keep playing", "Black resigns"])


def test_the_busiest_page_is_fit_for_everyone(page, table):
    notices = (Notice("What is on d4?", ("d4",)),)
    show_fault(table, question=QUESTION, notices=notices, uno_due="black", black="M" * 40)
    expect(page.locator("#remedy")).to_be_visible()
    assert_fit_for_everyone(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator("#flags").scroll_into_view_if_needed()
    expect(page.locator("#remedy")).to_be_in_viewport()
    expect(page.locator("#uno")).to_be_in_viewport()


def test_the_page_says_when_kibitz_stops_and_carries_on_when_it_is_back(browser_page, club):
    # A named port, as in real use: the server will not take one that it picked back at once.
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    headline, uno_button = browser_page.locator("#headline"), browser_page.locator("#uno")
    with Server(club, None, port) as server:
        browser_page.goto(server.url)
        expect(headline).to_have_text("White to play a card")
    expect(headline).to_have_text("Kibitz is not answering")
    expect(uno_button).to_be_disabled()
    with Server(club, None, port):
        expect(headline).to_have_text("White to play a card")
        expect(uno_button).to_be_enabled()
