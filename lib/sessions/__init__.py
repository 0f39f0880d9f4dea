"""The catalog of a home's sessions, and what can be asked of one session."""
