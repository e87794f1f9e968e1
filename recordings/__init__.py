"""Synthetic demo recordings and the script that makes them."""
