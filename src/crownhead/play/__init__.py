"""A match and its seats, as a pure state machine."""
