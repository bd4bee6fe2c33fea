"""Rules, judging and logs. Internal: the public API is what `kibitz` exports."""
