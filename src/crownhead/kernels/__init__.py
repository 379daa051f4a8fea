"""The compiled move generator, and the few tools that all compiled code shares."""
