"""Putting any text into Markdown, so that it stays text."""
