"""Synthetic English syllables from Piper's voices, in which the consonants never give the vowel away."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download

from research.corpora import Phone
from research.models import teacher
from research.models.work import kept
from vowelscope.features.spectrum import RATE

VOICES = ("ljspeech", "john")
_MINIMAL_SETS = 70
# As the voices spell them. They write /ɔ/ and /ɔɹ/ alike, so that vowel is left out.
_VOWELS = {"i": "iː", "ɪ": "ɪ", "eɪ": "eɪ", "ɛ": "ɛ", "æ": "a", "ɑ": "ɒ", "oʊ": "əʊ", "ʊ": "ʊ", "u": "uː"}
_VOWELS |= {"ʌ": "ʌ", "ɝ": "ɜː", "aɪ": "aɪ", "aʊ": "aʊ", "ɔɪ": "ɔɪ"}
_NEVER_LAST = {"ɪ", "ɛ", "æ", "ɑ", "ʊ", "ʌ"}
_ONSETS = ["", "", *"pbtdkɡfvθszʃhmnllɹɹwwjmn", "tʃ", "dʒ", "st", "sp", "sk", "bl", "ɡɹ", "fl", "tɹ", "kw"]
_CODAS = [*6 * [""], *"pbtdkɡfvθszʃmnmnlptk", "tʃ", "dʒ", "st", "ft", "nd", "nt", "mp", "ks", "ts"]


def _voice(name: str) -> Callable[[Sequence[str], float], list[np.ndarray]]:
    stem = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    path, described = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    settings, options = json.loads(Path(described).read_text("utf-8")), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnx.load(path)
    model.graph.output.add().name = "/Ceil_output_0"  # how long each symbol lasts
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def say(words: Sequence[str], slowness: float) -> list[np.ndarray]:
        """As a list at the end of a sentence, since the voices garble a word that stands alone."""
        symbols = "_".join(f"^ðə wˈɜːdz wɜː; {'; '.join(words)}.$")
        text = np.array([[settings["phoneme_id_map"][symbol][0] for symbol in symbols]])
        scales = np.array([0.6, slowness, 0.7], np.float32)
        sound, lengths = session.run(None, {"input": text, "input_lengths": [text.size], "scales": scales})
        sound = soxr.resample(sound.ravel(), settings["audio"]["sample_rate"], RATE)
        ends = (np.cumsum(lengths) / lengths.sum() * len(sound)).astype(int)
        pieces = np.split(sound, [ends[index + 1] for index, symbol in enumerate(symbols) if symbol == ";"])
        return [np.pad(piece, RATE // 20) for piece in pieces[1:]]

    return say


def _with_vowel(heard: list[Phone], name: str) -> list[Phone]:
    """The teacher's phones, with the vowel that was asked for; none unless it heard one syllable."""
    places = [index for index, phone in enumerate(heard) if phone.vowel]
    if not places or places[-1] - places[0] >= len(places):
        return []
    vowel = Phone(heard[places[0]].start, heard[places[-1]].end, name, vowel=True, stressed=True)
    return [*heard[: places[0]], vowel, *heard[places[-1] + 1 :]] if vowel.end - vowel.start > 0.06 else []


@kept
def syllables(voice: str) -> list[tuple[np.ndarray, list[Phone]]]:
    say, rng, spoken = _voice(voice), np.random.default_rng(VOICES.index(voice)), []
    for _ in range(_MINIMAL_SETS):
        onset, coda = rng.choice(_ONSETS), rng.choice(_CODAS)
        names = rng.permutation([name for name in _VOWELS if coda or name not in _NEVER_LAST]).tolist()
        for some in (names[:5], names[5:10], names[10:]):
            words = (
                say([f"{onset}ˈ{_VOWELS[name]}{coda}" for name in some], rng.uniform(1, 1.4)) if some else []
            )
            for name, samples in zip(some, words, strict=True):
                if heard := _with_vowel(teacher.transcribe(samples), name):
                    spoken.append((samples, heard))
    return spoken
