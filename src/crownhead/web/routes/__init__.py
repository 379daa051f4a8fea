"""The routes. Each only translates: it calls one service, and returns a typed view."""
