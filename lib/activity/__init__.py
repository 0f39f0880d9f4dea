"""What agents did across sessions: their actions, a digest, a hand-over, and the credentials that they saw."""
