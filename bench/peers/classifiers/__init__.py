"""Transformer classifiers on the fastest Python runtimes: in int8, on batches sorted by length."""
