"""Every published figure: `python -m benchmarks`."""
