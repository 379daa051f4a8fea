"""What is saved, in one SQLite file."""
