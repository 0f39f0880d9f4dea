"""The HTTP server: a route table, request guards and files."""
