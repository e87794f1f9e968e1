"""What builds and measures the built-in models. It is not installed."""
