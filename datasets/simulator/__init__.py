"""A simulated table, filmed as players act on it."""
