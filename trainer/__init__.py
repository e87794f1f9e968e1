"""The speech-training aid: scoring, exercises, records, server and page."""
