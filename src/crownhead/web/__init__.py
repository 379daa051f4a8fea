"""The server and its pages. Its JSON and socket routes are private to those pages."""
