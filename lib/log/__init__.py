"""Bytes to rows to events, and all that differs between format versions."""
