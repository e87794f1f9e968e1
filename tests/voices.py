"""Synthetic speech for the recogniser's tests, and a way to hear it."""

import numpy as np

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.vowel_set import built_in_set
from vowelscope.realtime.models import load_model
from vowelscope.realtime.recognizer import Recognizer

RATE = 16_000
PAUSE = np.zeros(RATE // 4, np.float32)


def vowel(ipa, vowels="es", **options):
    return synthesize_vowel(built_in_set(vowels).find(ipa).formants, **options)


def spaced(*sounds):
    return np.concatenate([PAUSE, *(part for sound in sounds for part in (sound, PAUSE))])


def hear(samples, model="es", rate=RATE, **options):
    recognizer = Recognizer(load_model(model) if isinstance(model, str) else model, rate, **options)
    return recognizer.process(samples) + recognizer.finish()


def names(records):
    return [record.vowel for record in records if record.type == "vowel" and record.vowel]
