"""Runs the installed `kibitz transcribe` on its own demo clip, with Python's sockets blocked."""

import os
import sys
from importlib.metadata import distribution
from importlib.util import find_spec

NETWORK_EVENTS = {
    "socket.connect",
    "socket.getaddrinfo",
    "socket.gethostbyaddr",
    "socket.gethostbyname",
    "socket.sendmsg",
    "socket.sendto",
}
NOT_FOR_PLAYING = ("torch", "ultralytics", "models", "datasets")


def forbid_network(event: str, arguments: tuple[object, ...]) -> None:
    if event in NETWORK_EVENTS:
        print(f"Kibitz reached for the network: {event} {arguments}", file=sys.stderr, flush=True)
        os._exit(1)  # An exception could be swallowed, as telemetry code does.


def main() -> None:
    if present := [name for name in NOT_FOR_PLAYING if find_spec(name)]:
        sys.exit(f"Installing Kibitz also installed {', '.join(present)}.")
    sys.addaudithook(forbid_network)
    from kibitz.demo import CLIP, demo_setup

    fen = demo_setup().start.fen
    sys.argv = ["kibitz", "transcribe", str(CLIP), "--json", *(["--fen", fen] if fen else [])]
    sys.exit(distribution("kibitz").entry_points["kibitz"].load()())


if __name__ == "__main__":
    main()
