"""The catalog of a home's sessions, the pool of open logs, and what can be asked of one session."""
