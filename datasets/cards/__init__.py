"""Training pictures of cards and piles."""
