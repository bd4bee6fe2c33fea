"""A table that people are watching: its thread, its commands and its saved log."""

import queue
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kibitz.table.running import RunningTable
from kibitz.table.setup import Setup
from referee.errors import InputError
from referee.log import read_log
from tests.kibitz.fakes import BOARD_ONLY, GAME, NOTHING, PATIENCE, FakeCamera, write_photos
from vision.sources import open_source


@pytest.fixture
def start(fakes):
    """Runs a table in a thread until the test ends."""
    tables = []

    def start(opener, **options):
        table = RunningTable(opener, Setup.checked("uno-chess"), **options)
        tables.append((table, pool.submit(table.run)))
        return table

    with ThreadPoolExecutor() as pool:
        yield start
        for table, running in tables:
            table.stop()
            running.result(PATIENCE)


@pytest.fixture
def live(start):
    camera = FakeCamera()
    return SimpleNamespace(camera=camera, table=start(lambda: camera))


def until(table, wanted):
    snapshot = table.snapshot()
    while not wanted(snapshot):
        version, snapshot = snapshot.version, table.wait(snapshot.version, PATIENCE)
        assert snapshot.version != version, f"stuck at {snapshot}"
    return snapshot


def finished(snapshot):
    return snapshot.status == "finished"


def saved_games(home):
    logs = sorted((home / "games").iterdir(), key=lambda path: path.stem)
    return [read_log(path.read_text(encoding="utf-8"))[0].events for path in logs]


def test_a_recording_is_refereed_saved_and_left_on_show(start, fakes, tmp_path, kibitz_home):
    folder = write_photos(tmp_path / "evening", 0, 1, 2, 3)
    table = start(lambda: open_source(folder))
    snapshot = until(table, finished)

    assert [turn.action for turn in snapshot.turns] == ["e4", "e5", "Nf3"]
    assert (snapshot.source, snapshot.live, snapshot.listening) == ("evening", False, False)
    assert (snapshot.picture_size, snapshot.board_corners[0]) == ((64, 48), (1, 40))
    assert table.picture().startswith(b"\xff\xd8")
    name, text = table.log()
    assert (kibitz_home / "games" / name).read_text(encoding="utf-8") == text
    assert saved_games(kibitz_home) == [GAME.events]

    [judge], [observer] = fakes.judges, fakes.observers
    assert (judge.listening, len(judge.times), judge.finished) == (False, 4, True)
    assert observer.learned == ((30, "a placement"),)


def test_the_demo_listens_and_saves_nothing(start, fakes, tmp_path, kibitz_home):
    folder = write_photos(tmp_path, 0, 3)
    assert until(start(lambda: open_source(folder), simulated=True), finished).simulated
    assert fakes.judges[0].listening
    assert not list(kibitz_home.iterdir())


def test_new_game_plays_a_recording_again(start, fakes, tmp_path):
    folder = write_photos(tmp_path, 0, 3)
    table = start(lambda: open_source(folder))
    first = until(table, finished)
    table.send("new-game")
    second = until(table, lambda snapshot: finished(snapshot) and snapshot.version > first.version)
    assert (second.turns, len(fakes.judges)) == (first.turns, 2)


def test_the_log_is_saved_as_the_game_goes(live, kibitz_home):
    live.camera.show(0, 0)
    assert not list(kibitz_home.iterdir())
    live.camera.show(1, 1)
    assert saved_games(kibitz_home) == [GAME.events[:1]]
    live.camera.show(0, 0)
    assert saved_games(kibitz_home) == [()]


def test_a_still_table_sends_no_new_snapshots(live):
    live.camera.show(1, 1)
    before = live.table.snapshot()
    live.camera.show(1, 1)
    assert live.table.snapshot() is before


def test_calls_reach_the_judge_in_order_at_the_tables_time(live, fakes):
    live.camera.show(1, 1, 1)
    live.table.send("uno")
    live.table.send("catch")
    live.camera.show(1)
    assert (fakes.judges[0].listening, fakes.judges[0].calls) == (True, [("uno", 2), ("catch", 2)])


def test_a_new_game_keeps_the_camera_and_the_old_log(live, kibitz_home):
    live.camera.show(3, 3)
    live.table.send("new-game")
    live.camera.show(NOTHING)
    assert (live.table.snapshot().turns, live.table.snapshot().status) == ((), "searching")
    live.camera.show(1, 1)
    assert saved_games(kibitz_home) == [GAME.events, GAME.events[:1]]
    assert not live.camera.closed


def test_a_game_outlasts_a_lost_camera(start, monkeypatch):
    monkeypatch.setattr("vision.sources.reconnecting.RETRY_SECONDS", 0)
    first, second, plugged_in = FakeCamera(), FakeCamera(), queue.Queue()
    plugged_in.put(first)
    table = start(lambda: plugged_in.get(timeout=PATIENCE))
    first.show(1, 1)
    first.unplug()
    assert "No picture." in until(table, lambda state: state.status == "failed").status_message

    plugged_in.put(second)
    second.show(3)
    assert (table.snapshot().status, len(table.snapshot().turns)) == ("watching", 1)


def test_a_recording_that_breaks_off_keeps_its_turns_on_show(start, tmp_path):
    folder = write_photos(tmp_path, 0, 1, 1)
    (tmp_path / "3.png").write_bytes(b"torn")
    snapshot = until(start(lambda: open_source(folder)), lambda state: state.status == "failed")
    assert "3.png" in snapshot.status_message
    assert len(snapshot.turns) == 1


@pytest.mark.parametrize(("level", "cause"), [(NOTHING, "No chess board"), (BOARD_ONLY, "pile")])
def test_a_recording_of_no_game_is_an_error(fakes, tmp_path, level, cause):
    folder = write_photos(tmp_path, level)
    with pytest.raises(InputError, match=cause):
        RunningTable(lambda: open_source(folder), Setup.checked("uno-chess")).run()


def test_a_log_that_cannot_be_saved_is_a_notice_and_the_game_goes_on(live, kibitz_home):
    (kibitz_home / "games").write_text("a file in the folder's place")
    live.camera.show(1, 1)
    assert "cannot be saved" in live.table.snapshot().notices[0].message

    (kibitz_home / "games").unlink()
    live.camera.show(3, 3)
    assert live.table.snapshot().notices == ()
    assert saved_games(kibitz_home) == [GAME.events]
