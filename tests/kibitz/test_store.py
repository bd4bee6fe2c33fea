"""Saved logs."""

import errno
from pathlib import Path

from kibitz.store.home import home
from kibitz.store.logs import SavedLog
from referee.log import write_log
from tests.kibitz.fakes import GAME, uno_chess


def test_without_kibitz_home_the_systems_place_is_used(monkeypatch):
    monkeypatch.setenv("KIBITZ_HOME", "")
    assert home().name == "kibitz"
    assert home().parent != Path.cwd()


def test_a_full_disk_leaves_the_earlier_log_whole(monkeypatch, kibitz_home):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved, earlier = SavedLog("uno-chess", print), uno_chess("1. R2:e4")
    saved.keep(earlier)
    monkeypatch.setattr("os.fsync", fail)
    saved.keep(GAME)

    assert [path.read_text() for path in (kibitz_home / "games").iterdir()] == [write_log(earlier)]
    assert "No space left" in saved.problem


def test_games_begun_in_the_same_second_get_a_file_each(kibitz_home):
    for _ in range(2):
        saved = SavedLog("uno-chess", print)
        saved.name = "noon"
        saved.keep(GAME)
    names = {path.name for path in (kibitz_home / "games").iterdir()}
    assert names == {"noon.kibitz", "noon-2.kibitz"}
