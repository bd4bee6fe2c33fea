"""A ruling must not slow down as the game goes on."""

from kibitz.store.games import Store
from kibitz.table.club import Club
from kibitz.table.supplies import NO_SUPPLY
from referee.uno_chess import UnoChess
from webui.commands import Play


def test_a_late_ruling_replays_no_more_turns_than_an_early_one(monkeypatch):
    applied, apply, counts = [], UnoChess.apply, []
    monkeypatch.setattr(UnoChess, "apply", lambda *given: applied.append(1) or apply(*given))
    store = Store()
    club = Club(store, NO_SUPPLY)
    club.start()
    try:
        for move in ("g1f3", "g8f6", "f3g1", "f6g8") * 5:
            applied.clear()
            club.tables()[1].send(Play("?", move))
            counts.append(len(applied))
        assert len(club.tables()[1].snapshot().turns) == 20
    finally:
        club.stop()
        club.wait()
        store.close()
    assert 0 < counts[-1] <= counts[3]
