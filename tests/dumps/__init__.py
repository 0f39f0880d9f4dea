"""Small homes, and all that the viewer replies about them as text. `test_dumps.py` compares the two."""
