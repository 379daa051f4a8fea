"""The numbers that shape the selective search. `crownhead tune` adjusts them by playing games."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Margins:
    """Scores are in points, 100 to a man, and reductions in 1024ths of a ply. Kernels read these from their state."""

    aspiration_window: int = 6
    # Reverse futility pruning: the base, plus so much a ply, plus more if a take is threatened.
    rfp_base: int = 22
    rfp_per_ply: int = 12
    rfp_threat: int = 35
    # Futility pruning: how far below alpha the static score must be for the remaining steps to be skipped.
    futility_base: int = 20
    futility_per_ply: int = 28
    # Late-move reductions: the base, plus a multiple of ln(depth) * ln(move number), less a multiple of the history.
    lmr_base: int = 600
    lmr_logs: int = 1024
    lmr_history: int = 112  # for a history score of 1024
    history_bonus_per_ply: int = 400
    history_max_bonus: int = 2000
