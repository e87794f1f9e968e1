"""The studio: an adult's view of the live microphone or of a recording."""
