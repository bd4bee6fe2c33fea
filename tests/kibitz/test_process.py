"""What shows only in a real process: start-up, pipes and signals."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kibitz.fakes import PATIENCE

REPO = Path(__file__).parents[2]
KIBITZ = [sys.executable, "-m", "kibitz"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX pipes and signals.")


def test_checking_a_log_loads_neither_vision_nor_the_server():
    command = [sys.executable, "-X", "importtime", *KIBITZ[1:], "check", "-"]
    done = subprocess.run(command, cwd=REPO, input="1. e4 *", capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "chess" in imported) == (0, True)
    assert not imported & {"cv2", "numpy", "onnxruntime", "flask", "cheroot"}


@posix_only
@pytest.mark.parametrize("games", [1, 300], ids=["on exit", "midway"])
def test_a_closed_pipe_is_one_line_and_not_taken_for_a_flag(games):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed_pipe:
        done = subprocess.run(
            [*KIBITZ, "check", "-", "--json"],
            cwd=REPO,
            input="1. e4 *\n\n" * games,
            stdout=closed_pipe,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (141, 1)


@posix_only
def test_ctrl_c_stops_the_demo_cleanly():
    with subprocess.Popen(
        [*KIBITZ, "demo", "--port", "0", "--no-browser"],
        cwd=REPO,
        stderr=subprocess.PIPE,
        text=True,
        # A job started in the background inherits an order to ignore Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as demo:
        try:
            assert "http://127.0.0.1:" in demo.stderr.readline()
            demo.send_signal(signal.SIGINT)
            assert (demo.wait(PATIENCE), demo.stderr.read()) == (0, "Stopped.\n")
        finally:
            demo.kill()
