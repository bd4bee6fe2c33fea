"""Reading the squares of a board, and watching them change."""
