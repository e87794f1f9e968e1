"""Model-labels the phones of `untranscribed`, with a small head on wav2vec 2.0 (Baevski et al. 2020)."""

from functools import cache
from itertools import groupby

import numpy as np
import torch
from torch import Tensor, nn

from research.corpora import CORPORA, Phone, british_rows, load, manifest, phones, tested_rows, training_rows
from research.models.work import kept
from vowelscope.features.spectrum import FRAME_SECONDS

PARTS = 4
_LAYERS = (4, 8)
_WIDTH = 768 * len(_LAYERS)
_SWITCHING_COST = 3.0
_SURE_OF_A_NAME = 0.5
_SITTING = 20
"""Common Voice numbers its clips as they come in, so clips this close may be one person's."""


@cache
def _inventory() -> list[tuple[str, bool]]:
    """Silence, then each phone with whether it is a vowel."""
    spoken = {(phone.name, phone.vowel) for each in phones("read-english").values() for phone in each}
    return [("", False), *sorted(spoken)]


@cache
def _encoder() -> nn.Module:
    from transformers import Wav2Vec2Model

    model = Wav2Vec2Model.from_pretrained("facebook/wav2vec2-base-960h", num_hidden_layers=max(_LAYERS))
    nn.utils.parametrize.remove_parametrizations(model.encoder.pos_conv_embed.conv, "weight")
    return model.eval().bfloat16()


@torch.no_grad()
def _encoded(samples: np.ndarray) -> Tensor:
    """A row for every two frames."""
    # Whole half seconds, because each new length has its convolutions compiled anew.
    padded = np.pad((samples - samples.mean()) / samples.std(), (40, 8000 - len(samples) % 8000))
    states = _encoder()(torch.from_numpy(padded)[None].bfloat16(), output_hidden_states=True).hidden_states
    rows = torch.cat([nn.functional.layer_norm(states[n][0], (768,)) for n in _LAYERS], 1)
    return rows[: len(samples) // 320]


def _with_neighbours(rows: Tensor, chosen: Tensor) -> Tensor:
    return rows[(chosen[:, None] + torch.arange(-1, 2)).clamp(0, len(rows) - 1)]


def _head() -> nn.Module:
    each_row = [nn.Dropout(0.15), nn.Linear(_WIDTH, 256), nn.GELU()]
    together = [nn.Flatten(), nn.Linear(3 * 256, 384), nn.GELU(), nn.Dropout(0.2)]
    return nn.Sequential(*each_row, *together, nn.Linear(384, 2 * len(_inventory())))


@kept
def examples(part: int) -> tuple[Tensor, Tensor]:
    rows, labels = [], []
    for index, row in enumerate(training_rows("read-english")):
        # AN4 repeats a few dozen words, so a third of it is enough.
        if index % PARTS == part and (row["source"] != "an4" or index % 3 == 0):
            rows.append(_encoded(load(CORPORA / "read-english" / row["file"])))
            labels.append(torch.zeros(2 * len(rows[-1]), dtype=torch.long))
            for phone in phones("read-english")[row["file"]]:
                frames = slice(round(phone.start / FRAME_SECONDS), round(phone.end / FRAME_SECONDS))
                labels[-1][frames] = _inventory().index((phone.name, phone.vowel))
    return torch.cat(rows), torch.cat(labels).view(-1, 2)


@kept
def head_weights() -> dict[str, Tensor]:
    torch.manual_seed(0)
    rows, labels = map(torch.cat, zip(*map(examples, range(PARTS)), strict=True))
    head, steps = _head(), 2000
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=steps, pct_start=0.1)
    for chosen in torch.multinomial(0.2 + (labels[:, 0] > 0), 384 * steps, replacement=True).view(steps, -1):
        with torch.autocast("cpu"):
            scores = head(_with_neighbours(rows, chosen)).view(-1, len(_inventory()))
        optimiser.zero_grad()
        nn.functional.cross_entropy(scores.float(), labels[chosen].flatten()).backward()
        optimiser.step()
        schedule.step()
    return head.state_dict()


def _best_path(scores: np.ndarray) -> list[int]:
    """Viterbi's search, where all that is known of phones is that they last."""
    totals = [scores[0]]
    for row in scores[1:]:
        totals.append(row + np.maximum(totals[-1], totals[-1].max() - _SWITCHING_COST))
    path = [int(totals[-1].argmax())]
    for total in totals[-2::-1]:
        path.append(path[-1] if total[path[-1]] >= total.max() - _SWITCHING_COST else int(total.argmax()))
    return path[::-1]


@cache
def _trained_head() -> nn.Module:
    head = _head().eval()
    head.load_state_dict(head_weights())
    return head


def phone_names() -> list[str]:
    """The phones that the teacher knows, with an empty one for silence."""
    return [name for name, _ in _inventory()]


@torch.no_grad()
def log_probabilities(samples: np.ndarray) -> np.ndarray:
    """Of each phone in each frame."""
    head, rows = _trained_head(), _encoded(samples)
    with torch.autocast("cpu"):
        scores = head(_with_neighbours(rows, torch.arange(len(rows)))).view(-1, len(_inventory()))
    return scores.float().log_softmax(1).numpy()


def transcribe(samples: np.ndarray) -> list[Phone]:
    scores, heard, end = log_probabilities(samples), [], 0
    for label, run in groupby(_best_path(scores)):
        first, end = end, end + len(list(run))
        name, vowel = _inventory()[label]
        doubtful = vowel and np.exp(scores[first:end, label]).mean() < _SURE_OF_A_NAME
        if name:
            times = first * FRAME_SECONDS, end * FRAME_SECONDS
            heard.append(Phone(*times, "" if doubtful else name, vowel, vowel and name not in "əɚ"))
    return heard


def _clip_number(file: str) -> int:
    return int(file.removeprefix("cv").removesuffix(".opus"))


@kept
def transcriptions(part: int) -> dict[str, list[Phone]]:
    kept_out = tested_rows("read-english") + british_rows()
    tested = [_clip_number(row["file"]) for row in kept_out if row["file"][:2] == "cv"]
    files = [row["file"] for row in manifest("untranscribed")[part::PARTS]]
    apart = [file for file in files if np.abs(np.array(tested) - _clip_number(file)).min() > _SITTING]
    return {file: transcribe(load(CORPORA / "untranscribed" / file)) for file in apart}
