"""Games dealt, played and judged by a separate implementation of the rules."""

import json

from referee.log import read_log, to_json, write_log


def test_all_sixty_verdicts_agree(shared_data):
    cases = shared_data.parent / "cases"
    records = read_log((cases / "uno-chess.kibitz").read_text(encoding="utf-8"))
    lines = (cases / "uno-chess.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(records) == len(lines) == 60
    for number, (record, line) in enumerate(zip(records, lines, strict=True), 1):
        expected, verdict = json.loads(line), to_json(record)
        found = {
            "turns": len(verdict["turns"]),
            "flags": [[flag["turn"], flag["code"]] for flag in verdict["flags"]],
            "result": verdict["result"],
            "fen": expected["fen"] and verdict["fen"],
        }
        assert found == expected, f"game {number}"
        assert read_log(write_log(record)) == [record], f"game {number}"
