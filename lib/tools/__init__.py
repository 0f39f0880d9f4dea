"""What each tool's arguments and results mean. `kinds.py` is the one table by tool name."""
