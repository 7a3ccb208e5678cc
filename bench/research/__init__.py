"""Benchmarks of the research commands. Each module has `run(bench)`."""
