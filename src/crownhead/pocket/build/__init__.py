"""Writing the static site. This runs on an ordinary Python."""
