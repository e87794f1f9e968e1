"""Samples to frames: level, pitch, formants and bands. No threads and no user files."""
