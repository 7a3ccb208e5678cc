"""Benchmarks that run only with `--full`. Each module has `run(bench)`."""
