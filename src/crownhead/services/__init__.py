"""All that a route can ask for. Services know no HTTP, and start no threads or processes of their own."""
