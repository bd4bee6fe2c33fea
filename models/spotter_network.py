"""The spotter's network: two heads on Whisper's encoder, and two on a few convolutions each."""

from __future__ import annotations

import copy
from typing import Any

import torch
from torch.nn import BatchNorm2d, Identity, LayerNorm, Linear, ReLU, Sequential
from torch.nn.functional import conv2d, gelu, layer_norm, softplus

from datasets.speech.clip import Kind
from datasets.speech.corpus import REACH
from kibitz.voice.spectrogram import WINDOW_SECONDS
from models.whisper import TOKENS, WIDTH, Encoder, with_neighbours

CLASSES = {Kind.CALL: 1, Kind.YOO_NO: 2}
_HEAD_WIDTH, _SPACINGS, _FIRST_ODDS = 96, (1, 2, 4, 8), -4
_TOKEN_SECONDS = WINDOW_SECONDS / TOKENS
_MARGIN = round((WINDOW_SECONDS / 2 - REACH) / _TOKEN_SECONDS) - 2
TIMES = torch.arange(_MARGIN, TOKENS - _MARGIN) * _TOKEN_SECONDS
"""The moments for which a head answers."""
_SHARED_LAYERS, _TUNING_PACE = 2, 0.25
_SURE_OF_YOU_KNOW = 3
"""In log odds. It costs the development set half a point of its calls; 2 costs over one."""

Pair = tuple[int, int]


class Head(torch.nn.Module):
    """Gives each moment near the middle its odds of being an "OO-no" and a "YOO-no"."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = Linear(WIDTH, _HEAD_WIDTH)
        self.norms = torch.nn.ModuleList(LayerNorm(_HEAD_WIDTH) for _ in _SPACINGS)
        self.mixes = torch.nn.ModuleList(Linear(3 * _HEAD_WIDTH, _HEAD_WIDTH) for _ in _SPACINGS)
        self.odds = Linear(_HEAD_WIDTH, len(CLASSES))
        torch.nn.init.constant_(self.odds.bias, _FIRST_ODDS)

    def forget_its_answers(self) -> None:
        torch.nn.init.zeros_(self.odds.weight)
        torch.nn.init.constant_(self.odds.bias, _FIRST_ODDS)

    def forward(self, tokens: Any) -> Any:
        steps = self.narrow(layer_norm(tokens, (WIDTH,)))
        for norm, mix, spacing in zip(self.norms, self.mixes, _SPACINGS, strict=True):
            steps = steps + gelu(mix(with_neighbours(norm(steps), spacing)))
        return self.odds(steps[:, _MARGIN:-_MARGIN])


class Convolution(Linear):
    """Its weights are kept as a matrix, which Muon needs."""

    def __init__(self, inputs: int, outputs: int, size: Pair, stride: Pair, padding: Pair) -> None:
        super().__init__(inputs * size[0] * size[1], outputs, bias=False)
        self._shape, self._stride, self._padding = (outputs, *size, inputs), stride, padding

    def forward(self, planes: Any) -> Any:
        kernels = self.weight.view(self._shape).permute(0, 3, 1, 2)
        return conv2d(planes, kernels, None, self._stride, self._padding)


class Convolutions(torch.nn.Module):
    """Gives tokens as many and as wide as Whisper's, for a twentieth of the work."""

    def __init__(self) -> None:
        super().__init__()
        layers = (
            Convolution(1, 32, (5, 5), stride=(2, 2), padding=(2, 2)),
            Convolution(32, 32, (3, 3), stride=(2, 1), padding=(1, 1)),
            Convolution(32, 48, (3, 3), stride=(2, 1), padding=(1, 1)),
            Convolution(48, 64, (5, 3), stride=(1, 1), padding=(0, 1)),
        )
        self.layers = Sequential(
            *(part for each in layers for part in (each, BatchNorm2d(each.out_features), ReLU()))
        )

    def forward(self, spectrograms: Any) -> Any:
        return self.layers(spectrograms[:, None]).permute(0, 3, 2, 1).flatten(2)


class Network(torch.nn.Module):
    """The mean of three opinions, each of which errs in its own way.

    Whisper's upper layers keep what they know of real people, and a tuned copy of them copes
    better with noise. The plain branch has learnt from the calls and near misses alone.
    A fourth knows only the call from "you know", and takes from the mean when it is sure.
    """

    BRANCHES = ("frozen", "tuned", "plain", "you_know")
    """In the order of training, since the last begins with what the plain one has learnt."""

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.lower = Encoder(pretrained).requires_grad_(False)
        upper = self.lower.layers[_SHARED_LAYERS:]
        self.lower.layers = self.lower.layers[:_SHARED_LAYERS]
        self.frozen = Sequential(upper, Head())
        self.tuned = copy.deepcopy(self.frozen).requires_grad_(True)
        for weight in self.tuned[0].parameters():
            weight.pace = _TUNING_PACE
        self.plain = Sequential(Convolutions(), Head())
        self.you_know = Sequential(Convolutions(), Head())

    def below(self, branch: Any) -> Any:
        """What lies between a spectrogram and this branch."""
        return self.lower if branch in (self.frozen, self.tuned) else Identity()

    def ready_to_train(self, name: str) -> Any:
        branch = self.get_submodule(name)
        if branch is self.you_know:
            self.you_know.load_state_dict(self.plain.state_dict())
            self.get_submodule("you_know.1").forget_its_answers()
        return branch

    def forward(self, spectrograms: Any) -> tuple[Any, Any]:
        tokens = self.lower(spectrograms)
        tuned = self.tuned(tokens)
        scores = _score(self.frozen(tokens)) + _score(tuned) + _score(self.plain(spectrograms))
        objection = softplus(_score(self.you_know(spectrograms)) - _SURE_OF_YOU_KNOW)
        return scores / 3 - objection, (tuned[..., 0].softmax(1) * TIMES).sum(1)


def _score(odds: Any) -> Any:
    call, yoo_no = odds.logsumexp(dim=1).unbind(dim=1)
    return call - softplus(yoo_no)
