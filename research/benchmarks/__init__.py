"""Measurements of the product; run each as `python -m research.benchmarks.NAME`."""
