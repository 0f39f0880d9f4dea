"""Turns a log's bytes into rows and events, and hides the differences between format versions."""
