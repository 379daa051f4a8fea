"""Explaining moves, and teaching."""
