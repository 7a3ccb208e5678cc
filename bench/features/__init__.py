"""Benchmarks of the product's features. Each module has `run(bench)`."""
