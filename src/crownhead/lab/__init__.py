"""Self-play, training and matches: where the engine is made and measured."""
