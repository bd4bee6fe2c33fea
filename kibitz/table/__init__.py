"""The only wiring: frames to the observer, observations to the judge, state to the page."""
