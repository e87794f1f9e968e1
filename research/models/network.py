"""Trains the front end's network with PyTorch, and exports it for numpy."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from research.models.dataset import dataset
from vowelscope.features.network import LOOK_BACKS, PITCH, PLACE, TARGETS, TIMBRE, VOWEL
from vowelscope.features.spectrum import CHANNEL_HZ, INPUTS
from vowelscope.features.synthesis import wander

WIDTH = 128
_EMPTY, _STRONGEST = -2.0, 1.5
# Utterances a step from each source. The first stage never hears `hillenbrand`, so all folds share it.
FIRST_STAGE = {"babble": 22, "noises": 6, "five-vowels": 4}
SECOND_STAGE = {
    "hillenbrand": 14,
    "distant-words": 4,
    "held": 4,
    "babble": 6,
    "noises": 2,
    "lookalikes": 4,
    "five-vowels": 3,
    "distant": 2,
    "sentences": 2,
}
_CENTRE = torch.tensor([0, 0, *np.log([200, 1.15, 550, 1700, 2900, 480, 1450, 2500]), *[0] * 6]).float()
_SPREAD = torch.tensor([2, 2, 0.4, 0.12, 0.3, 0.35, 0.18, 0.3, 0.35, 0.12, *[1] * 6])
_WEIGHTS = torch.tensor([1.5, 3, 3.5, 4, 4, 2, 2.5, 2])


class Trainee(nn.Module):
    """`features.network` again, with heads that name vowels and so give the timbre its meaning."""

    def __init__(self) -> None:
        super().__init__()
        shapes = {"input": (INPUTS, 2 * WIDTH), "narrow": (2 * WIDTH, WIDTH), "output": (WIDTH, TIMBRE.stop)}
        for block in range(len(LOOK_BACKS)):
            shapes |= {f"join{block}": (2 * WIDTH, WIDTH), f"mix{block}": (WIDTH, WIDTH)}
        self.layers = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in shapes.items()})
        quality = TIMBRE.stop - PLACE.start
        self.word_head = nn.Linear(3 * quality + 1, 12)
        self.english_head = nn.Linear(quality, 12)
        self.five_head = nn.Linear(quality, 5)

    def forward(self, inputs: Tensor, audible: Tensor, position: Tensor) -> Tensor:
        """Standardised outputs for utterances laid end to end; `position` counts from each one's start."""
        state = self.layers["narrow"](self.layers["input"](inputs).relu())
        for block, look_back in enumerate(LOOK_BACKS):
            earlier = state.roll(look_back, 0) * (audible.roll(look_back) & (position >= look_back))[:, None]
            joined = self.layers[f"join{block}"](torch.cat([state, earlier], 1)).relu()
            state = state + self.layers[f"mix{block}"](joined)
        return self.layers["output"](state)

    def export(self, path: Path) -> None:
        weights = {name: value.clone() for name, value in self.layers.state_dict().items()}
        weights["output.weight"] *= _SPREAD[:, None]
        weights["output.bias"] = weights["output.bias"] * _SPREAD + _CENTRE
        arrays = {name: np.ascontiguousarray(value.numpy().T) for name, value in weights.items()}
        np.savez_compressed(path, **{n: a.astype("f2") if a.ndim == 2 else a for n, a in arrays.items()})


def _measurement_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    known, wanted = targets.isfinite(), targets.nan_to_num()
    values = (outputs * _SPREAD + _CENTRE)[:, :TARGETS]
    decisions = functional.binary_cross_entropy_with_logits(
        values[:, :PITCH], wanted[:, :PITCH], reduction="none"
    )
    errors = functional.smooth_l1_loss(values[:, PITCH:], wanted[:, PITCH:], reduction="none", beta=0.02)
    losses = torch.cat([decisions * torch.tensor([1.5, 0.5]), errors * _WEIGHTS], 1)
    return ((losses * known).sum(0) / known.sum(0).clamp(min=1)).sum()


def _naming_loss(model: Trainee, outputs: Tensor, vowels: list[tuple[str, int, np.ndarray]]) -> Tensor:
    """How badly the heads name the vowels, each given as its source, label and frames."""
    thirds = np.zeros((len(vowels), 3, len(outputs)), np.float32)
    for weights, (_, _, frames) in zip(thirds, vowels, strict=True):
        progress = np.linspace(0, 1, len(frames))
        weights[:, frames] = np.exp(-0.5 * ((progress - np.array([[0.2], [0.5], [0.8]])) / 0.09) ** 2)
    course = torch.from_numpy(thirds / thirds.sum(2, keepdims=True)) @ outputs[:, PLACE.start :]
    # Noise keeps the heads from leaning on differences too fine to hold for a stranger.
    course = course + 0.12 * torch.randn_like(course)
    length = torch.tensor([[3 * np.log(len(frames) / 28)] for _, _, frames in vowels]).float()
    labels, sources = torch.tensor([label for _, label, _ in vowels]), np.array([v[0] for v in vowels])
    loss = torch.zeros(())
    for chosen, head, features, weight in [
        (["hillenbrand", "distant-words"], model.word_head, torch.cat([course.flatten(1), length], 1), 0.4),
        (["hillenbrand", "held"], model.english_head, course[:, :2].mean(1), 0.15),
        (["five-vowels", "distant"], model.five_head, course.mean(1), 0.1),
    ]:
        if (rows := torch.from_numpy(np.isin(sources, chosen))).any():
            loss = loss + weight * functional.cross_entropy(
                3 * head(features[rows]), labels[rows], label_smoothing=0.03
            )
    return loss


@torch.no_grad()
def _muon_step(matrix: Tensor, momentum: Tensor, pace: float) -> None:
    """A step along the orthogonalised momentum. PyTorch's own Muon uses bfloat16, which CPUs do slowly."""
    assert matrix.grad is not None
    direction = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.07), 0.93)
    tall = matrix.shape[0] > matrix.shape[1]
    wide = (direction.T if tall else direction) / (direction.norm() + 1e-9)
    for _ in range(4):
        gram = wide @ wide.T
        wide = 3.4445 * wide + (2.0315 * gram @ gram - 4.775 * gram) @ wide
    matrix.mul_(1 - 0.05 * pace).sub_(wide.T if tall else wide, alpha=0.2 * pace * max(matrix.shape) ** 0.5)


def _recoloured(inputs: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The frames through yet another microphone, so that no utterance is ever seen the same twice."""
    inputs = inputs.astype(np.float32)
    spectrum = inputs[:, : len(CHANNEL_HZ)]
    colour = rng.uniform(0, 0.2) * wander(len(CHANNEL_HZ), rng.uniform(10, 45), rng)
    colour += rng.uniform(0, 0.08) * wander(len(CHANNEL_HZ), 2, rng)
    empty = spectrum < _EMPTY + 0.05
    spectrum += colour
    spectrum += _STRONGEST - spectrum.max(axis=1, keepdims=True)
    spectrum[empty | (spectrum < _EMPTY)] = _EMPTY
    return inputs


def train(
    model: Trainee, mix: dict[str, int], steps: int, rate: float, without_fold: int | None = None
) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    usable = {name: np.flatnonzero(dataset(name).folds != without_fold) for name in mix}
    matrices = [p for name, p in model.layers.named_parameters() if p.ndim == 2 and "output" not in name]
    others = [p for p in model.parameters() if all(p is not matrix for matrix in matrices)]
    adam = torch.optim.AdamW(others, rate, weight_decay=0.01)
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    recent = 0.0
    for step in range(steps):
        pieces, vowels, offset = [], [], 0
        for name, count in mix.items():
            data = dataset(name)
            for index in rng.choice(usable[name], count):
                span = slice(data.bounds[index], data.bounds[index + 1])
                audible, targets = data.audible[span], data.targets[span]
                pieces.append(
                    (_recoloured(data.inputs[span], rng), audible, np.arange(len(audible)), targets)
                )
                frames = np.flatnonzero((targets[:, VOWEL] == 1) & audible)
                if data.labels[index] >= 0 and len(frames) >= 5:
                    vowels.append((name, int(data.labels[index]), frames + offset))
                offset += len(audible)
        inputs, heard, position, wanted = (
            torch.from_numpy(np.concatenate(each)) for each in zip(*pieces, strict=True)
        )
        outputs = model(inputs, heard, position)
        loss = _measurement_loss(outputs[heard], wanted[heard]) + _naming_loss(model, outputs, vowels)
        model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        adam.param_groups[0]["lr"] = pace = rate * min((step + 1) / 60, 1, 1.4 * (1 - step / steps))
        adam.step()
        for matrix, momentum in zip(matrices, momenta, strict=True):
            _muon_step(matrix, momentum, pace)
        recent += loss.item()
        if (step + 1) % 250 == 0:
            print(f"step {step + 1} of {steps}: loss {recent / 250:.3f}", flush=True)
            recent = 0.0
