"""Finding cards, reading them, and watching the discard pile."""
