"""Pythia-31M (Biderman et al., 2023; Apache-2.0), changed to read and predict whole words.

Pythia has learnt English from far more text than there is to train on here. It predicts pieces of words, but the board
needs a probability for every word at once, so each word gets a row of its own, made from the rows of its pieces.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

PRETRAINED = "EleutherAI/pythia-31m"
# Its published shape.
_LAYERS = 6
_WIDTH = 256
_HEADS = 8
_ROTATED_SHARE = 0.25
_ROTARY_BASE = 10_000
_NAMES = {
    "attention_norm": "input_layernorm",
    "query_key_value": "attention.query_key_value",
    "attended": "attention.dense",
    "feed_forward.0": "post_attention_layernorm",
    "feed_forward.1": "mlp.dense_h_to_4h",
    "feed_forward.3": "mlp.dense_4h_to_h",
}
"""What Pythia's file calls each part of a layer."""


class Layer(nn.Module):
    """Causal attention and a feed-forward network, side by side."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(width)
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )
        self._head_width = width // _HEADS
        self._pairs = int(self._head_width * _ROTATED_SHARE) // 2

    def forward(self, states: Tensor) -> Tensor:
        projected = self.query_key_value(self.attention_norm(states))
        heads = projected.reshape(states.shape[0], -1, _HEADS, 3 * self._head_width).transpose(1, 2)
        query, key, value = heads.split(self._head_width, 3)
        mixed = functional.scaled_dot_product_attention(self._rotated(query), self._rotated(key), value, is_causal=True)
        result: Tensor = states + self.attended(mixed.transpose(1, 2).flatten(2)) + self.feed_forward(states)
        return result

    def _rotated(self, heads: Tensor) -> Tensor:
        """The rotary position embedding: pairs of features turn further with each place in the text."""
        pairs = self._pairs
        angles = torch.arange(heads.shape[2])[:, None] * _ROTARY_BASE ** (-torch.arange(pairs) / pairs)
        first, second, rest = heads.split([pairs, pairs, self._head_width - 2 * pairs], 3)
        cosines, sines = angles.cos(), angles.sin()
        return torch.cat([first * cosines - second * sines, second * cosines + first * sines, rest], 3)


class WordTransformer(nn.Module):
    def __init__(self, words: int, layers: int = _LAYERS, width: int = _WIDTH) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, width)
        self.layers = nn.Sequential(*(Layer(width) for _ in range(layers)))
        self.norm = nn.LayerNorm(width)
        self.output = nn.Linear(width, words)

    def states(self, numbers: Tensor) -> Tensor:
        states: Tensor = self.norm(self.layers(self.embedding(numbers)))
        return states


@torch.no_grad()
def pretrained(spellings: Sequence[str]) -> WordTransformer:
    """Downloads Pythia. `spellings` has each word as it would stand in Pythia's text, with any space before it."""
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file
    from tokenizers import Tokenizer

    weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    tokenizer = Tokenizer.from_file(hf_hub_download(PRETRAINED, "tokenizer.json"))
    pieces = [tokenizer.encode(spelling).ids for spelling in spellings]
    piece_inputs, piece_outputs = weights["gpt_neox.embed_in.weight"].float(), weights["embed_out.weight"].float()
    outputs = piece_outputs[[each[0] for each in pieces]]  # to predict a word is first to predict how it starts
    own = {
        "embedding.weight": torch.stack([piece_inputs[each].mean(0) for each in pieces]),
        "output.weight": outputs - outputs.mean(0),
        "output.bias": torch.zeros(len(pieces)),
    }
    for kind in ("weight", "bias"):
        own[f"norm.{kind}"] = weights[f"gpt_neox.final_layer_norm.{kind}"]
        for layer in range(_LAYERS):
            for ours, theirs in _NAMES.items():
                own[f"layers.{layer}.{ours}.{kind}"] = weights[f"gpt_neox.layers.{layer}.{theirs}.{kind}"]
    network = WordTransformer(len(pieces))
    network.load_state_dict(own)
    return network
