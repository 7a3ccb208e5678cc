"""What the benchmarks of scoring share, and the check of a GPU."""
