"""The Hub engine protocol, in the dialect that pydraughts speaks for English draughts."""
