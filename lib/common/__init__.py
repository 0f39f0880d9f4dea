"""Helpers that know nothing of DSH: JSON values, paths, times, rendered text, temporary files and worker processes."""
