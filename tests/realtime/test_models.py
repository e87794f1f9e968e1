import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import json_lines
from voices import RATE, hear, names, spaced, vowel

from vowelscope.features.synthesis import synthesize_vowel
from vowelscope.learning.atlas import atlas_tokens_for
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.measurements import SPANS, course
from vowelscope.learning.model_file import save_model
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import Speaker
from vowelscope.learning.vowel_set import BUILT_IN, built_in_set
from vowelscope.realtime.front_end import built_in_analysis
from vowelscope.realtime.models import load_model
from vowelscope.realtime.training import Take, fit_model, measure_take

STORED = Path(__file__).parents[1] / "stored" / "trained-format-1.npz"


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_models_go_with_the_built_in_network_and_sets(name):
    assert load_model(name).fingerprint == built_in_analysis().fingerprint
    assert load_model(name).vowel_set == built_in_set(name)


@pytest.mark.parametrize("front_end", ["formants", "bands"])
def test_the_papers_front_ends_are_selectable(front_end):
    model = load_model("es", front_end)
    seen = {name for name, span in SPANS.items() if model.experts[0].projection[span].any()}
    assert seen == {"peaks" if front_end == "formants" else "bands", "pitch", "size", "length"}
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


def stored_answers(version=1):
    return json_lines(STORED.with_name(f"trained-format-{version}-answers.jsonl").read_text("utf-8"))


@pytest.mark.parametrize("version", [1, 2])
def test_a_set_trained_in_an_older_format_gives_the_answers_that_it_gave_then(version, tmp_path):
    """The synthetic vowels lie between the set's three, where any change to the model shows."""
    stored = STORED.with_name(f"trained-format-{version}.npz")
    save_model(load_model(stored), tmp_path / "saved again")
    for model in map(load_model, (stored, tmp_path / "saved again")):
        assert model.fingerprint != built_in_analysis().fingerprint
        for said, then in map(dict.values, stored_answers(version)):
            (now,) = hear(spaced(synthesize_vowel(**said)), model, adapt=False)
            if then["vowel"] or not now.vowel:
                assert now.vowel == then["vowel"]
                assert now.confidence == pytest.approx(then["confidence"], abs=0.05 if version == 1 else 0.03)
            else:  # On the very edge of being too far from every vowel, rounding decides.
                decision = Speaker(model).decide(now.measurements.vector)
                assert decision.distance == pytest.approx(model.settings.farthest, rel=0.03)
            # Its records then had the network's estimates for F1 and F2, by which it still names vowels.
            estimates = np.exp(course(now.measurements.vector, "formants")[1, :2])
            assert estimates == pytest.approx((then["f1"], then["f2"]), rel=0.01)
            assert now.nasality is None
            assert (now.start, now.end) == pytest.approx((then["start"], then["end"]), abs=0.011)


def test_what_a_format_1_set_measured_then_teaches_it_as_much_now():
    model = load_model(STORED)
    (record,) = hear(spaced(vowel("e")), model)
    stored = dict(record.measurements)
    timbre = np.reshape(stored[f"timbre {model.fingerprint}"], (3, -1))
    stored[f"timbre {model.fingerprint}"] = timbre[:, :6].ravel().tolist()
    assert (model.completed(stored, 0) == record.measurements.vector).all()


@pytest.mark.parametrize("version", [1, 2])
def test_a_set_trained_in_an_older_format_still_adapts(version):
    model = load_model(STORED.with_name(f"trained-format-{version}.npz"))
    said = [spaced(vowel("a", pitch=pitch)) for pitch in range(110, 140, 5)]
    assert names(hear(np.concatenate(said), model)) == 6 * ["a"]
    other = next(label for label in model.labels if label != "a")
    taught = [Observation(other, hear(each, model)[0].measurements, taught=True) for each in said[::2]]
    assert names(hear(np.concatenate(said[1::2]), Speaker(model, taught))) == 3 * [other]


@pytest.mark.parametrize("version", [1, 3])
def test_a_profile_calibrated_under_an_earlier_release_still_helps_its_speaker(version):
    """A synthetic speaker whose /e/ and /o/ are so close that they pass for /i/ and /u/."""
    rows = json.loads(STORED.with_name(f"calibrated-format-{version}.json").read_text("utf-8"))["tables"][
        "observations"
    ]
    taught = [Observation(row["vowel"], json.loads(row["measurements"]), taught=True) for row in rows]
    own = {"i": [300, 2260, 2950], "e": [345, 2120, 2750], "o": [385, 900, 2450], "u": [300, 760, 2400]}
    takes = [(ipa, spaced(synthesize_vowel(own[ipa], 125, seed=n))) for ipa in own for n in range(10, 16)]

    def right(speaker):
        return sum(names(hear(sound, speaker, adapt=False)) == [ipa] for ipa, sound in takes)

    assert right(Speaker(load_model("es"), taught)) >= right(Speaker(load_model("es"))) + 5


def saved_with(header, path):
    save_model(load_model(STORED), path)
    arrays = dict(np.load(path))
    changed = json.loads(str(arrays["header"]))
    header(changed)
    np.savez(path, **arrays | {"header": json.dumps(changed)})
    return path


@pytest.mark.parametrize(
    "change",
    [
        lambda header: header["analysis"]["network"]["look_backs"].reverse(),
        lambda header: header["analysis"]["bands"].reverse(),
        lambda header: header["settings"].update(gaussian_weight=0.1),
        lambda header: header["settings"]["guard"].update(shrinkage=0),
        lambda header: header["settings"]["matcher"].update(sharpness=1),
    ],
)
def test_a_set_is_heard_as_its_own_file_describes(change, tmp_path):
    said = spaced(*(synthesize_vowel(**each["said"]) for each in stored_answers()[:9]))
    assert hear(said, load_model(saved_with(change, tmp_path / "set.npz"))) != hear(said, load_model(STORED))


@pytest.mark.parametrize(
    "change",
    [
        lambda header: header["analysis"]["network"]["look_backs"].pop(),
        lambda header: header["analysis"]["network"].update(delay=10**9),
        lambda header: header["analysis"]["spectrum"].update(window=512),
        lambda header: header["analysis"]["bands"].pop(),
        lambda header: header["settings"].update(farthest="far"),
        lambda header: header.update(format=0),
    ],
)
def test_a_set_whose_description_cannot_be_followed_is_refused(change, tmp_path):
    with pytest.raises(VowelscopeError, match="damaged"):
        load_model(saved_with(change, tmp_path / "set.npz"))


def test_a_written_set_borrows_real_vowels_only_where_symbol_and_formants_agree():
    i, e, a, *_ = built_in_set("es").vowels
    vowels = (replace(i, ipa="iː"), replace(e, ipa="E"), replace(a, ipa="u"))
    assert {token.vowel for token in atlas_tokens_for(replace(built_in_set("es"), vowels=vowels))} == {"iː"}


def test_a_written_german_set_tells_its_rounded_front_vowels_from_the_others(tmp_path):
    formants = {"iː": [270, 2200, 3100], "yː": [280, 1700, 2100], "eː": [340, 2130, 2700]}
    formants |= {"øː": [360, 1480, 2150], "uː": [300, 750, 2300]}
    path = tmp_path / "de.toml"
    path.write_text(
        "".join(f'[[vowel]]\nipa = "{v}"\nformants = {f[:2]}\n' for v, f in formants.items()), "utf-8"
    )
    for size, pitch in [(1, 115), (1.17, 210)]:
        said = spaced(*(synthesize_vowel(each, pitch, size=size) for each in formants.values()))
        rounded = [name if name in ("yː", "øː") else None for name in names(hear(said, load_model(path)))]
        assert rounded == [None, "yː", None, "øː", None]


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
