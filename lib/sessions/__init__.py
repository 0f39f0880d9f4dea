"""The machinery behind `dsh.py`: which logs there are, which are open, and reading the rest in the background."""
