"""Frames in, observations out. Internal: the public API is what `kibitz` exports."""
