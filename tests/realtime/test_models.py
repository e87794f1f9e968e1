import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from voices import RATE, hear, names, spaced, vowel

from vowelscope.features.network import built_in_network
from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.model_file import save_model
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.realtime.models import load_model
from vowelscope.realtime.training import Take, fit_model, measure_take

STORED = Path(__file__).parents[1] / "stored" / "trained-format-1.npz"


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_models_go_with_the_built_in_network_and_sets(name):
    assert load_model(name).fingerprint == built_in_network().fingerprint
    assert load_model(name).vowel_set == built_in_set(name)


@pytest.mark.parametrize("front_end", ["formants", "bands"])
def test_the_papers_front_ends_are_selectable(front_end):
    model = load_model("es", front_end)
    assert model.experts[0].projection.any(axis=1).sum() == {"formants": 3, "bands": 4}[front_end]
    assert names(hear(spaced(*map(vowel, "ai")), model)) == list("ai")


def test_a_toml_set_needs_no_recordings(tmp_path):
    formants = {"y": [290, 1750, 2150], "æ": [720, 1700, 2500], "o": [430, 750, 2450]}
    path = tmp_path / "mine.toml"
    path.write_text(
        "".join(f'[[vowel]]\nipa = "{v}"\nformants = {f}\n' for v, f in formants.items()), "utf-8"
    )
    for size, pitch in [(1, 115), (1.38, 280)]:
        said = spaced(*(synthesize_vowel(each, pitch, size=size) for each in formants.values()))
        assert names(hear(said, load_model(path))) == list(formants)


def test_a_trained_set_opens_under_any_name_as_it_was_saved(tmp_path):
    takes = [Take(spaced(vowel(ipa, seed=n)), RATE, ipa.upper()) for ipa in "ai" for n in range(2)]
    model = fit_model([token for take in takes for token in measure_take(take, copies=2)], "own")
    save_model(model, tmp_path / "odd.toml")
    said = spaced(vowel("i", seed=9), vowel("a", seed=9))
    assert hear(said, load_model(tmp_path / "odd.toml")) == hear(said, model)
    assert names(hear(said, model)) == ["I", "A"]


def test_a_set_trained_in_format_1_keeps_opening_with_its_own_network():
    model = load_model(STORED)
    assert model.fingerprint != built_in_network().fingerprint
    assert names(hear(spaced(*map(vowel, "aiu")), model)) == list("aiu")


def test_bad_files_are_named_and_never_unpickled(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    arrays = dict(np.load(STORED))
    newer = json.dumps(json.loads(str(arrays["header"])) | {"format": 99})
    np.savez(tmp_path / "newer.npz", **arrays | {"header": newer})
    np.savez(tmp_path / "trap.npz", **arrays | {"means": np.array([Trap()])})
    np.savez(tmp_path / "short.npz", **arrays | {"0/projection": np.zeros((3, 3))})
    np.savez(tmp_path / "deaf.npz", **arrays | {"network/input.weight": np.zeros((3, 3))})
    (tmp_path / "cut.npz").write_bytes(STORED.read_bytes()[:5000])
    (tmp_path / "pickle.npz").write_bytes(pickle.dumps(Trap()))
    causes = {"newer": "newer", "pickle": "pickle.npz", "missing": "no vowel set"}
    for name in ["newer", "trap", "short", "deaf", "cut", "pickle", "missing"]:
        with pytest.raises(VowelscopeError, match=causes.get(name, "damaged")):
            load_model(tmp_path / f"{name}.npz")
    assert not (tmp_path / "sprung").exists()
