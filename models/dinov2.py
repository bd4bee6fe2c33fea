"""The first blocks of DINOv2-small, for pictures of one size."""

from __future__ import annotations

import os
from typing import Any

import timm
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

WIDTH, _PATCH = 384, 14
_TIMM_NAMES = {
    "embeddings.cls_token": "cls_token",
    "embeddings.position_embeddings": "pos_embed",
    "embeddings.patch_embeddings.projection": "patch_embed.proj",
    "encoder.layer": "blocks",
    "attention.output.dense": "attn.proj",
    "layer_scale1.lambda1": "ls1.gamma",
    "layer_scale2.lambda1": "ls2.gamma",
}


class PatchProduct(torch.nn.Module):
    """The patches' convolution as a matrix product, so that it is quantized with the rest."""

    def __init__(self, convolution: Any) -> None:
        super().__init__()
        self.product = torch.nn.Linear(3 * _PATCH**2, WIDTH)
        self.product.weight.data = convolution.weight.data.flatten(1)
        self.product.bias.data = convolution.bias.data

    def forward(self, images: Any) -> Any:
        rows, columns = (int(side) // _PATCH for side in images.shape[2:])
        patches = images.reshape(-1, 3, rows, _PATCH, columns, _PATCH).permute(0, 2, 4, 1, 3, 5)
        return self.product(patches.reshape(-1, rows * columns, 3 * _PATCH**2))


def first_blocks(depth: int, size: tuple[int, int], pretrained: bool) -> Any:
    # The fused attention's backward pass is several times slower on a CPU, for so few tokens.
    timm.layers.set_fused_attn(False)
    network = timm.create_model("vit_small_patch14_dinov2", img_size=size[::-1], depth=depth)
    if pretrained:
        weights = _published_weights(network)
        network.load_state_dict(
            {
                name: weights.get(name, own) if name.startswith("norm") else weights[name]
                for name, own in network.state_dict().items()
            }
        )
    return network


def _published_weights(network: Any) -> dict[str, Any]:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    published = load_file(hf_hub_download("facebook/dinov2-small", "model.safetensors"))
    weights = {}
    for name, value in published.items():
        if "attention.attention.query" in name:
            parts = [published[name.replace("query", part)] for part in ("query", "key", "value")]
            name, value = name.replace("attention.attention.query", "attn.qkv"), torch.cat(parts)
        for theirs, ours in _TIMM_NAMES.items():
            name = name.replace(theirs, ours)
        weights[name] = value
    weights["pos_embed"] = timm.layers.resample_abs_pos_embed(
        weights["pos_embed"], network.patch_embed.grid_size
    )
    return weights
