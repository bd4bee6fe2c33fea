"""The simulator, training-data generators and loaders. A development tool, not installed."""
