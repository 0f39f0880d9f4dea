"""The index of all logs, the open logs, and the reading that keeps both current."""
