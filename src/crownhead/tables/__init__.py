"""Endgame tables: perfect play with few pieces. Nothing is built unless `build` is called."""

from crownhead.rules.values import Verdict
from crownhead.tables.building import build
from crownhead.tables.probing import Entry, probe

__all__ = ["Entry", "Verdict", "build", "probe"]
