"""How a network's weights follow their gradients. One with a `pace` learns that much faster."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
_DECAY, _NARROWEST_MATRIX = 0.03, 32


def adam(weights: Sequence[Any], rate: float) -> Any:
    return torch.optim.AdamW(_groups(weights), rate, weight_decay=_DECAY, fused=True)


class MuonAndAdam:
    """Muon learns from far fewer examples, but only suits matrices. Adam has the other weights."""

    def __init__(self, weights: Sequence[Any], rate: float) -> None:
        matrices = _groups([each for each in weights if _is_a_matrix(each)])
        self._parts = (
            torch.optim.Muon(matrices, rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            adam([each for each in weights if not _is_a_matrix(each)], rate),
        )

    @property
    def param_groups(self) -> list[dict[str, Any]]:
        return [group for part in self._parts for group in part.param_groups]

    def step(self) -> None:
        with nullcontext() if HAS_BFLOAT16 else _FullPrecision():
            for part in self._parts:
                part.step()

    def state_dict(self) -> list[Any]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[Any]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


class _FullPrecision(TorchFunctionMode):
    """Muon always casts to bfloat16, which is twenty times slower where it must be emulated."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return args[0].clone() if func is torch.Tensor.bfloat16 else func(*args, **kwargs or {})


def _is_a_matrix(weight: Any) -> bool:
    return bool(weight.ndim == 2 and min(weight.shape) >= _NARROWEST_MATRIX)


def _groups(weights: Sequence[Any]) -> list[dict[str, Any]]:
    return [
        {"params": [weight], "pace": getattr(weight, "pace", 1)}
        | ({} if weight.ndim > 1 else {"weight_decay": 0})
        for weight in weights
    ]
