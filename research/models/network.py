"""Trains the front end's network with PyTorch, and exports it for numpy."""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from research.models import utterance as wanted
from research.models.batches import Batches
from research.models.dataset import SHAPE
from research.models.names import VOWELS, inventories, recorded_inventories
from research.models.work import is_kept, keep, recall
from vowelscope.features.network import NASAL, OUTPUTS, PITCH, SETTLED, TIMBRE, VOICED
from vowelscope.features.spectrum import INPUTS
from vowelscope.learning.vowel_set import is_rounded


class _Round(NamedTuple):
    steps: int
    rate: float


_FROM_NOTHING, _LAST = _Round(40_000, 2.5e-3), _Round(29_000, 1.0e-3)
_STEPS_FOR_HEADS = 250
WIDTH, _DECAY = 224, 0.06
_SCHEDULE = [0, 0.16, 0.4, 1], [1, 1, 0.625, 0]
"""The share of the rate that is left, by the share of the steps that are done."""
_SAVE_EVERY = 500
_TIMBRES = TIMBRE.stop - TIMBRE.start
_CENTRE = torch.tensor([*[0] * PITCH, *np.log([200, 1.15, 550, 1700, 2900, 480, 1450, 2500])]).float()
_SPREAD = torch.tensor([*[1] * PITCH, 0.4, 0.12, 0.3, 0.35, 0.18, 0.3, 0.35, 0.12])
# What each error costs: in pitch, size, F1–F3 and place; and in the seven odds, when prompt and when settled.
_MEASURE_COSTS = torch.tensor([1.0, 4, 2.6, 3, 3, 1.2, 1.5, 1.2])
_PROMPT_COSTS = torch.tensor([0.6, 0.2, 0.15, 0.05, 0.2, 0.8, 0.15])
_SETTLED_COSTS = torch.tensor([1.6, 2.5, 2.5, 0.4, 0.8, 0.4, 0.25])
_LIPS_CLOSE = torch.tensor([float(sound in ("p", "b", "m")) for sound in wanted.SOUNDS])
_LIPS_VARY = ("aʊ", "ɔɪ", "ɝ", "ɔ", "ə")
"""In these the rounding changes on the way, or from one accent to the next."""
_LIPS_ROUND = torch.tensor([torch.nan if name in _LIPS_VARY else float(is_rounded(name)) for name in VOWELS])


def _mean(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum(0) / weights.sum(0).clamp(min=1)


def _odds_loss(odds: Tensor, targets: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(odds, targets.nan_to_num(), reduction="none")
    return _mean(losses, targets.isfinite())


def _wanted_odds(targets: Tensor) -> Tensor:
    """The targets of the seven log odds. The lips follow from the names of the sounds."""

    def looked_up(table: Tensor, column: int) -> Tensor:
        indices = targets[:, column]
        return table[indices.nan_to_num().long()].where(indices.isfinite(), torch.nan)

    rounded = looked_up(_LIPS_ROUND, wanted.NAME).where(targets[:, wanted.TRUST] > 0, torch.nan)
    lips = looked_up(_LIPS_CLOSE, wanted.SOUND), rounded
    return torch.column_stack([targets[:, :NASAL], targets[:, wanted.NASAL], *lips])


class Trainee(nn.Module):
    """`features.network` again, with heads that name sounds and so give the timbre its meaning.

    Each vowel has a centre in the timbre's space, which a recorded language may shift a little.
    """

    def __init__(self) -> None:
        super().__init__()
        shapes = {"input": (SHAPE.stride * INPUTS, 2 * WIDTH), "narrow": (2 * WIDTH, WIDTH)}
        for block in range(len(SHAPE.look_backs)):
            shapes |= {f"join{block}": (2 * WIDTH, WIDTH), f"mix{block}": (WIDTH, WIDTH)}
        shapes |= {"output": (WIDTH, SHAPE.stride * OUTPUTS), "settled": (2 * WIDTH, SHAPE.stride * SETTLED)}
        self.layers = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in shapes.items()})
        self.sounds = nn.Linear(2 * WIDTH, SHAPE.stride * len(wanted.SOUNDS))
        self.homes = nn.Parameter(0.3 * torch.randn(len(VOWELS), _TIMBRES))
        recorded = len(recorded_inventories())
        self.moves = nn.Parameter(torch.zeros(recorded, len(VOWELS), _TIMBRES))
        self.priors = nn.Parameter(torch.zeros(recorded, len(VOWELS)))
        self.absent = torch.tensor(
            [[vowel not in each for vowel in VOWELS] for each in inventories().values()]
        )

    def forward(self, inputs: Tensor, audible: Tensor, position: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        frames, steps = len(inputs), len(inputs) // SHAPE.stride
        inputs = (inputs * audible[:, None]).view(steps, -1)
        audible, position = audible.view(steps, -1).any(1), position[:: SHAPE.stride] // SHAPE.stride

        def seen(state: Tensor) -> Tensor:
            return state * (state.square().mean(1, keepdim=True) + 1e-5).rsqrt()

        def with_earlier(values: Tensor, reach: int) -> Tensor:
            there = (audible.roll(reach) & (position >= reach))[:, None]
            return torch.cat([values, values.roll(reach, 0) * there], 1)

        with torch.autocast("cpu"):
            state = self.layers["narrow"](self.layers["input"](inputs).relu())
            for block, look_back in enumerate(SHAPE.look_backs):
                joined = self.layers[f"join{block}"](with_earlier(seen(state), look_back)).relu()
                state = state + self.layers[f"mix{block}"](joined)
            last = seen(state)
            both = with_earlier(last, SHAPE.steps_waited)
            outputs = self.layers["output"](last), self.layers["settled"](both), self.sounds(both)
        prompt, settled, sounds = (each.float().view(frames, -1) for each in outputs)
        return prompt * _SPREAD + _CENTRE, settled, sounds

    def naming_loss(self, timbre: Tensor, targets: Tensor) -> Tensor:
        targets = targets[rows := targets[:, wanted.TRUST] > 0]
        timbre, name, language = timbre[rows], *targets[:, [wanted.NAME, wanted.LANGUAGE]].long().T
        # Languages that are known by their formants alone share the last index, which has no shifts.
        homes = self.homes + functional.pad(self.moves, (0, 0, 0, 0, 0, 1))
        biases = functional.pad(self.priors, (0, 0, 0, 1)) - homes.square().sum(2) / 2
        scores = torch.addmm(biases.flatten(), timbre, homes.flatten(0, 1).T).view(len(name), *biases.shape)
        scores = scores[torch.arange(len(name)), language.clamp(max=len(self.moves))]
        losses = functional.cross_entropy(
            scores.masked_fill(self.absent[language], -1e4), name, reduction="none"
        )
        # A slight centre loss makes each vowel's distribution spherical, as the Gaussians expect.
        losses = losses + 0.004 * (timbre - self.homes[name]).square().sum(1)
        return _mean(losses, targets[:, wanted.TRUST])

    def losses(
        self, outputs: tuple[Tensor, ...], audible: Tensor, position: Tensor, targets: Tensor
    ) -> Tensor:
        prompt, settled, sounds = outputs
        now = targets.masked_fill(~audible[:, None], torch.nan)
        then = now.roll(SHAPE.delay, 0).masked_fill(((position < SHAPE.delay) | ~audible)[:, None], torch.nan)
        measured, sound = now[:, wanted.PITCH : wanted.PLACE.stop], then[:, wanted.SOUND]
        errors = functional.smooth_l1_loss(
            prompt[:, PITCH:], measured.nan_to_num(), reduction="none", beta=0.02
        )
        terms = [
            self.naming_loss(settled[:, TIMBRE], then),
            0.4 * self.naming_loss(prompt[:, TIMBRE], now),
            _odds_loss(settled[:, : TIMBRE.start], _wanted_odds(then)) @ _SETTLED_COSTS,
            _odds_loss(prompt[:, : TIMBRE.start], _wanted_odds(now)) @ _PROMPT_COSTS,
            0.3 * _odds_loss(prompt[:, VOICED], now[:, wanted.VOICED]),
            0.3 * functional.cross_entropy(sounds, sound.nan_to_num(-100).long()),
            _mean(errors, measured.isfinite()) @ _MEASURE_COSTS,
            0.003 * self.moves.square().sum(),
        ]
        return torch.stack(terms)

    def take(self, exported: dict[str, np.ndarray]) -> None:
        """The inverse of `exported`, which leaves out the heads."""
        weights = {name: torch.from_numpy(array.T.astype(np.float32)) for name, array in exported.items()}
        spread, centre = _SPREAD.repeat(SHAPE.stride), _CENTRE.repeat(SHAPE.stride)
        weights["output.weight"] /= spread[:, None]
        weights["output.bias"] = (weights["output.bias"] - centre) / spread
        self.layers.load_state_dict(weights)

    def exported(self) -> dict[str, np.ndarray]:
        weights = {name: value.clone() for name, value in self.layers.state_dict().items()}
        spread, centre = _SPREAD.repeat(SHAPE.stride), _CENTRE.repeat(SHAPE.stride)
        weights["output.weight"] *= spread[:, None]
        weights["output.bias"] = weights["output.bias"] * spread + centre
        arrays = {name: np.ascontiguousarray(value.numpy().T) for name, value in weights.items()}
        return {name: array.astype("f2") if array.ndim == 2 else array for name, array in arrays.items()}


def _losses(model: Trainee, forward: nn.Module, batches: Batches, step: int) -> Tensor:
    inputs, audible, position, targets = map(torch.from_numpy, batches.make(step))
    return model.losses(forward(inputs, audible, position), audible, position, targets)


def _fit_heads(model: Trainee, batches: Batches) -> None:
    """With the rest frozen, since the gradients from random heads would damage it."""
    model.layers.requires_grad_(False)
    optimiser = torch.optim.Adam([model.homes, model.priors, *model.sounds.parameters()])
    for step in range(_STEPS_FOR_HEADS):
        optimiser.param_groups[0]["lr"] = 0.06 * (1 - step / _STEPS_FOR_HEADS)
        optimiser.zero_grad()
        _losses(model, model, batches, step).sum().backward()
        optimiser.step()
    model.layers.requires_grad_(True)


def _train(model: Trainee, batches: Batches, steps: range, rate: float) -> None:
    """One round, which goes on from its last checkpoint if there is one."""
    inner = [layer.weight for name, layer in model.layers.items() if name not in ("output", "settled")]
    others = [each for each in model.parameters() if all(each is not matrix for matrix in inner)]
    optimisers = [
        torch.optim.Muon(inner, weight_decay=_DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0.01, fused=True),
    ]
    done, checkpoint = steps.start, f"checkpoint-from-{steps.start}"
    if is_kept(checkpoint):
        done, states = recall(checkpoint)
        for part, state in zip([model, *optimisers], states, strict=True):
            part.load_state_dict(state)
    if done == steps.stop:
        return
    compiled, recent, started = torch.compile(model), [], time.monotonic()
    for step in range(done, steps.stop):
        losses = _losses(model, compiled, batches, step)
        model.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        taken = step - steps.start
        share = min((taken + 1) / 80, float(np.interp(taken / len(steps), *_SCHEDULE)))
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
        recent.append(losses.detach().numpy())
        if (step + 1) % _SAVE_EVERY == 0:
            keep(checkpoint, (step + 1, [part.state_dict() for part in [model, *optimisers]]))
            print(
                f"step {step + 1}, {time.monotonic() - started:.0f} s:",
                np.mean(recent, 0).round(3),
                flush=True,
            )
            recent = []


def train(start: Path | None) -> None:
    """Both rounds, or the last one alone on top of the network in the file `start`."""
    if is_kept("weights"):
        return
    torch.manual_seed(0)
    model, batches, first = Trainee(), Batches(), _FROM_NOTHING.steps
    if not start:
        _train(model, batches, range(first), _FROM_NOTHING.rate)
    elif not is_kept(f"checkpoint-from-{first}"):
        model.take({name: array for name, array in np.load(start).items() if "." in name})
        _fit_heads(model, batches)
    _train(model, batches, range(first, first + _LAST.steps), _LAST.rate)
    keep("weights", model.exported())


def weights() -> dict[str, np.ndarray]:
    return recall("weights")
