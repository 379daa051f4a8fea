"""The course, the puzzles, and ratings on the ladder."""
