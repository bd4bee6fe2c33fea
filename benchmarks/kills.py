"""Kills Kibitz at random moments of the demos: `python -m benchmarks.kills KILLS SEED [GAME…]`.

While it is down the players finish what their hands were doing, so the table may be a card or a
move ahead of the record, or more if the next start is cut short too. They start it again, take up
its offer, and play on. To make starting cheap, no network is run twice on the same pixels, and no
picture is searched twice.
"""

from __future__ import annotations

import random
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.browsing import GONE, Browser, Page, State, turns_of
from benchmarks.figure import SIMULATED, Figure, share
from benchmarks.rig import DEMOS, Kibitz, demo_jpegs, rests_in

_MOST_FRAMES_TO_A_KILL = 70
_BUTTON_SECONDS, _CATCHING_UP_SECONDS, _STILL_GAP = 3.0, 6.0, 0.5
_CHECKS = {
    "store": "the store is sound",
    "offer": "the game is offered, unless it is over",
    "turns": "every shown turn is there",
    "table": "it picks up from the table",
    "game": "the game ends with no false flag, no turn invented and none lost in silence",
}


class Evening:
    """`made` and `failed` count each of the checks."""

    def __init__(self, folder: Path, game: str, jpegs: list[bytes], seed: int) -> None:
        self.made, self.failed = Counter[str](), Counter[str]()
        self.kills = self.torn_writes = self.exact_games = 0
        self._home, self._memory = folder / "home", folder / "memory"
        self._game, self._jpegs, self._rng = game, jpegs, random.Random(f"{game} {seed}")
        self._journal = self._home / "library.sqlite3-journal"
        self.undisturbed, self._rests = _undisturbed(game, jpegs, self._memory), rests_in(jpegs)
        self._frame, self._shown, self._told = 0, list[str](), False
        self._played_out: int | None = None
        with Kibitz(self._home, game) as kibitz:
            kibitz.set_table(game)

    def play(self, kills: int) -> None:
        while self.kills < kills:
            self._live(mortal=True)
        self._live(mortal=False)

    def _live(self, *, mortal: bool) -> None:
        with Kibitz(self._home, self._game, memory=self._memory) as kibitz:
            page, doomed = None, threading.Event()
            aim = (kibitz, self._rng.random(), doomed)
            killer = threading.Thread(target=self._kill, args=aim, daemon=True)
            frames_left = self._rng.randrange(-10, _MOST_FRAMES_TO_A_KILL)
            try:
                if mortal and frames_left < 0 and self._shown:  # While it is resuming.
                    killer.start()
                self._resume(kibitz)
                page = Page(kibitz.host, self._see)
                while mortal or self._frame > 0:
                    frames_left -= bool(self._shown)  # Until then there is nothing to lose.
                    if mortal and frames_left < 0 and self._shown and killer.ident is None:
                        killer.start()
                    self._show_next(kibitz)
                page.close()
            except GONE:
                if not doomed.is_set():
                    raise
                killer.join()
                self.kills += 1
                if page:
                    page.read_to_the_end()
        self.torn_writes += self._journal.exists()
        self._frame = next((rest for rest in self._rests if rest >= self._frame), self._rests[-1])

    def _kill(self, kibitz: Kibitz, chance: float, doomed: threading.Event) -> None:
        """Writing takes a small share of the time, so half of the kills wait for a write."""
        if chance < 0.5:
            while not self._journal.exists():
                time.sleep(0.001)
            time.sleep(chance**2 / 10)
        else:
            time.sleep(chance - 0.5)
        doomed.set()
        kibitz.kill()

    def _see(self, state: State) -> None:
        self._shown = turns_of(state) if self._frame else []

    @property
    def _lasting(self) -> set[str]:
        """A turn that the players take back is shown too, and may have gone meanwhile."""
        return set(self._shown) & set(turns_of(self.undisturbed[-1]))

    def _resume(self, kibitz: Kibitz) -> None:
        host, table = kibitz.host, self._jpegs[self._frame]
        first_offer, wanted = host.state()["unfinished_game"], self.undisturbed[self._frame]
        if first_offer == self._played_out:  # Killed as they were starting the next game.
            first_offer = None
        self._check("store", _is_sound(self._home / "library.sqlite3"))
        if not (self._shown or (first_offer and self._frame > self._rests[0])):
            self._frame = 0  # With no turn played, they set the table up again.
            return
        if first_offer is None:
            saved = _last_saved(host)
            self._check("offer", bool(wanted["result_reason"]))
            self._check("turns", self._lasting <= set(turns_of(saved)), saved)
            if wanted["result_reason"]:
                self._check_the_end(saved)
            self._begin_anew(kibitz)
            return
        kibitz.hold(table, _BUTTON_SECONDS, _STILL_GAP)
        self._check("offer", host.state()["unfinished_game"] == first_offer)
        host.send("continue-game", id=first_offer)
        state = host.state()
        self._check("turns", self._lasting <= set(turns_of(state)), state)
        kibitz.hold(table, _CATCHING_UP_SECONDS, _STILL_GAP)
        state = host.state()
        self._told |= bool(state["notices"] or state["question"])
        same = all(state[each] == wanted[each] for each in ("fen", "top_card"))
        self._check("table", same, state)

    def _show_next(self, kibitz: Kibitz) -> None:
        kibitz.show(self._jpegs[self._frame])
        if self._frame + 1 < len(self._jpegs):
            self._frame += 1
            return
        self._check_the_end(state := kibitz.host.state())
        self._played_out = state["library_id"]
        self._begin_anew(kibitz)

    def _check_the_end(self, state: State) -> None:
        """What was played and covered while Kibitz was down cannot be known, only owned up to."""
        wanted = self.undisturbed[-1]
        exact = turns_of(state) == turns_of(wanted)
        whole = [turn["seat"] for turn in state["turns"]] == [t["seat"] for t in wanted["turns"]]
        true = iter(wanted["turns"])
        none_invented = all(any(_agrees(turn, each) for each in true) for turn in state["turns"])
        honest = none_invented and _flags(state) <= _flags(wanted) and (whole or self._told)
        self._check("game", honest, state)
        self.exact_games += exact and honest

    def _begin_anew(self, kibitz: Kibitz) -> None:
        self._frame, self._shown, self._told = 0, [], False
        kibitz.host.send("new-game")

    def _check(self, name: str, passed: bool, state: State | None = None) -> None:
        self.made[name] += 1
        if not passed:
            self.failed[name] += 1
            seen = state and (turns_of(state), dict(_flags(state)), state["notices"])
            where = f"{self._game}, kill {self.kills}, frame {self._frame}"
            print(
                f"{where}: not so that {_CHECKS[name]}: {self._shown}, now {seen}", file=sys.stderr
            )


def _last_saved(host: Browser) -> State:
    newest = max(game["id"] for game in host.ask("/api/library/games")["games"])
    steps = host.ask(f"/api/library/games/{newest}")["steps"][1:]
    flags = [flag for step in steps for flag in step["flags"]]
    return {"turns": [step["turn"] for step in steps], "flags": flags, "notices": []}


def _agrees(turn: State, true: State) -> bool:
    """With seats, only the card counts: an unseen draw changes the rest of the turn."""
    card, true_card = (each["card"] and each["card"]["code"] for each in (turn, true))
    return bool(card in ("?", true_card) and (turn["seat"] or turn["move"] == true["move"]))


def _flags(state: State) -> Counter[tuple[str, bool]]:
    return Counter((flag["code"], flag["state"] == "repaired") for flag in state["flags"])


def _is_sound(library: Path) -> bool:
    if not library.exists():
        return True
    with closing(sqlite3.connect(library, timeout=60)) as db:
        return bool(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)])


def _undisturbed(game: str, jpegs: list[bytes], memory: Path) -> list[State]:
    """The state after each frame."""
    states = []
    with tempfile.TemporaryDirectory() as home, Kibitz(Path(home), game, memory=memory) as kibitz:
        kibitz.set_table(game)
        for jpeg in jpegs:
            kibitz.show(jpeg)
            states.append(kibitz.host.state())
    return states


def figures(kills: int = 200, seed: int = 72, games: Sequence[str] = DEMOS) -> Iterator[Figure]:
    made, failed = Counter[str](), Counter[str]()
    done = torn = exact = 0
    for game in games:
        with tempfile.TemporaryDirectory() as folder:
            evening = Evening(Path(folder), game, demo_jpegs(game=game), seed)
            evening.play(kills // len(games))
        print(f"{game} without kills: {turns_of(evening.undisturbed[-1])}", file=sys.stderr)
        print(f"{game}: made {dict(evening.made)}, failed {dict(evening.failed)}", file=sys.stderr)
        made, failed = made + evening.made, failed + evening.failed
        done, torn = done + evening.kills, torn + evening.torn_writes
        exact += evening.exact_games
    yield Figure("Kills", SIMULATED, f"{done}, of which {torn} in a write")
    for name, promise in _CHECKS.items():
        measured, met = (
            share(made[name] - failed[name], made[name]),
            made[name] and not failed[name],
        )
        yield Figure(f"After a kill, {promise}", SIMULATED, measured, "all", bool(met))
    yield Figure("Games that end exactly as without kills", SIMULATED, share(exact, made["game"]))


if __name__ == "__main__":
    print(*figures(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] or DEMOS), sep="\n")
