"""Benchmarks, a stress test and a fuzzer. Run each from the project's folder as `python -m bench.<name>`."""
