"""One row of the printed table."""

from __future__ import annotations

from dataclasses import dataclass

UNSEEN, SEEN_SET, SEEN, SIMULATED = (
    "real, unseen",
    "real, unseen game on a seen set",
    "real, trained on",
    "simulated",
)


@dataclass(frozen=True)
class Figure:
    subject: str
    data: str
    measured: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = f"{self.target}: {'met' if self.met else 'MISSED'}" if self.target else ""
        return f"| {self.subject} | {self.data} | {self.measured} | {verdict} |"


def share(right: int, total: int) -> str:
    return f"{right}/{total} ({right / max(total, 1):.1%})"
