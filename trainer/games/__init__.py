"""The exercises, and the games that play them."""
