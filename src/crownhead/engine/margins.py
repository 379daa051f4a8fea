"""The numbers that shape the selective search. `crownhead tune` adjusts them by playing games."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Margins:
    """Scores are in points, 100 to a man, and reductions in 1024ths of a ply. Kernels read these from their state."""

    aspiration_window: int = 5
    # Reverse futility pruning: the base, plus so much a ply, plus more if a take is threatened.
    rfp_base: int = 22
    rfp_per_ply: int = 8
    rfp_threat: int = 48
    # Futility pruning: how far below alpha the static score must be for the remaining steps to be skipped.
    futility_base: int = 28
    futility_per_ply: int = 32
    # Late-move reductions: the base, plus a multiple of ln(depth) * ln(move number), less a multiple of the move score.
    lmr_base: int = 250
    lmr_logs: int = 1000
    lmr_history: int = 76  # for a move score of 1024
    history_bonus_per_ply: int = 400
    history_max_bonus: int = 2000
    # The policy's doubt about a step is in 64ths of a logit. Past the base, plus so much a ply, the step is skipped.
    doubt_base: int = 170
    doubt_per_ply: int = 70
    doubt_weight: int = 80  # what each 64th takes off the move score
