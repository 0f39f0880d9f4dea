"""What knows nothing of DSH: JSON values, paths, times, rendered text, temporary folders and worker processes."""
