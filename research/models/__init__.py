"""Builds the front end and the built-in models: `python -m research.models`."""
