"""Vectors to decisions: the two learners, vowel sets, models and profiles. No audio."""
