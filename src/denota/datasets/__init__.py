"""Examples, the metrics that score them, and importers for published benchmarks."""
