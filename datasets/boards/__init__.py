"""Chess boards to train on: rendered and real."""
