"""Trains the small recurrent network that predicts English words, and writes it for ONNX Runtime."""

import random
import warnings
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from gazeboard.text.network import HEARD_WORDS, LONGEST_MESSAGE_WORDS, UNKNOWN_NUMBER, Register
from gazeboard.text.ngrams import END_NUMBER
from gazeboard.text.tokens import END, last_sentence, message_words
from gazeboard_training.words import AAC_FILE, bedside_sentences, lines_of

# The sizes are what one core can train in a quarter of an hour. None of these settings has been searched.
EPOCHS = 9
_WORDS = 10_000
_EMBEDDING = 160
_HIDDEN = 320
_DROPOUT = 0.15
_BATCH_WORDS = 768
_LEARNING_RATE = 5e-3
_COMMON_WORDS = 400  # always in the sampled softmax
_SAMPLED_WORDS = 400
_UNHEARD_SHARE = 0.2  # of replies, shown without the partner's line
_FAR_REGISTERS = (Register.CHAT, Register.READ_ALOUD)  # each epoch takes half of these
_REGISTER_OF_SOURCE = {"persona": Register.CHAT, "tatoeba": Register.EVERYDAY, "commonvoice": Register.READ_ALOUD}


class Example(NamedTuple):
    register: Register
    heard: list[str]
    words: list[str]


class Network(nn.Module):
    """An LSTM whose input and output share their embeddings. The partner's line and the register colour every step."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _EMBEDDING)
        nn.init.normal_(self.embedding.weight, 0, 0.08)
        self.registers = nn.Embedding(len(Register), _EMBEDDING)
        nn.init.normal_(self.registers.weight, 0, 0.05)
        self.listening = nn.Linear(3 * _EMBEDDING, _EMBEDDING, bias=False)
        self.lstm = nn.LSTM(_EMBEDDING, _HIDDEN, batch_first=True)
        self.output = nn.Linear(_HIDDEN, _EMBEDDING)
        self.bias = nn.Parameter(torch.zeros(words))
        self.dropout = nn.Dropout(_DROPOUT)

    def states(self, before: Tensor, heard: Tensor, register: Tensor) -> Tensor:
        embedded = self.embedding(torch.cat([heard, before], 1))
        is_word = (heard != END_NUMBER).float()
        partner = embedded[:, :HEARD_WORDS] * is_word[..., None]
        # A question's first two words say what kind of answer it wants, and the rest say what it is about.
        topic = partner.sum(1) / is_word.sum(1, keepdim=True).clamp(min=1).sqrt()
        colour = self.listening(torch.cat([partner[:, 0], partner[:, 1], topic], 1)) + self.registers(register)
        hidden, _ = self.lstm(self.dropout(3 * embedded[:, HEARD_WORDS:]) + colour[:, None])
        states: Tensor = self.output(self.dropout(hidden)) + 0.3 * colour[:, None]
        return states

    def forward(self, before: Tensor, heard: Tensor, register: Tensor) -> Tensor:
        """The next word's probabilities, for one message."""
        state = self.states(before, heard, register)[:, -1]
        return functional.linear(state, self.embedding.weight, self.bias).softmax(1)[0]


def is_held_out(sentence: str) -> bool:
    """A tenth of the AAC sentences, on which the network's share and the keyboards' designs are chosen."""
    return zlib.crc32(sentence.encode()) % 10 == 0


def examples_in(folder: Path) -> list[Example]:
    examples, replies = [], set[str]()
    for path in sorted((folder / "replies").glob("*.tsv.xz")):
        for line in lines_of(path):
            heard, reply = map(message_words, line.split("\t")[:2])
            examples.append(Example(_register(path), last_sentence(heard), reply[:LONGEST_MESSAGE_WORDS]))
            replies |= {sentence.strip() for sentence in " ".join(reply).split(END)}
    for path in sorted((folder / "everyday").glob("en.*.txt.xz")):
        register = _register(path)
        for words in map(message_words, lines_of(path)):
            is_repeated = register in (Register.REPLY, Register.CHAT) and " ".join(words[:-1]) in replies
            if not is_repeated:
                examples.append(Example(register, [], words[:LONGEST_MESSAGE_WORDS]))
    aac = [line for line in lines_of(folder / AAC_FILE) if not is_held_out(line)]
    return examples + 2 * [Example(Register.AAC, [], message_words(line)) for line in (*aac, *bedside_sentences("en"))]


def train(examples: Sequence[Example], epochs: int = EPOCHS) -> tuple[Network, list[str]]:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = random.Random(0)
    times = Counter(word for example in examples for word in example.words if word != END)
    words = [END, "<unk>", *(word for word, _ in times.most_common(_WORDS - 2))]
    numbers = {word: number for number, word in enumerate(words)}
    seen = torch.tensor([numbers.get(word, UNKNOWN_NUMBER) for example in examples for word in example.words])
    frequencies = torch.bincount(seen, minlength=len(words)).float() + 1
    network = Network(len(words))
    network.bias.data = (frequencies / frequencies.sum()).log()
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.06, fused=True)
    for epoch in range(epochs):
        batches = _batches(
            [each for each in examples if each.register not in _FAR_REGISTERS or rng.random() < 0.5], rng
        )
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(100 * done + 0.01, 1, (1 - done) / 0.7)
            wanted, heard, registers = _tensors(batch, numbers, rng)
            states = network.states(functional.pad(wanted[:, :-1], (1, 0), value=END_NUMBER), heard, registers)
            optimiser.zero_grad()
            _sampled_softmax_loss(network, states.flatten(0, 1), wanted.flatten(), frequencies).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
    return network, words


def export(network: Network, words: Sequence[str], out: Path) -> None:
    """The weights are stored at half precision, which halves the file."""
    sample = (torch.zeros(1, 3).long(), torch.zeros(1, HEARD_WORDS).long(), torch.zeros(1).long())
    names, written = ["before", "heard", "register"], BytesIO()
    lengths = {"before": {1: "words"}}
    # The older exporter, which keeps an LSTM as one operator. Its warnings are about itself, and about batches.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(network.eval(), sample, written, input_names=names, dynamic_axes=lengths, dynamo=False)  # type: ignore[arg-type]
    model = onnx.load_from_string(written.getvalue())
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name, halved = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(halved, f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.helper.set_model_props(model, {"words": " ".join(words)})
    onnx.save(model, out)


def _register(path: Path) -> Register:
    return next((register for source, register in _REGISTER_OF_SOURCE.items() if source in path.name), Register.REPLY)


def _batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """Each holds messages of one length, so that nothing is padded."""
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example.words)].append(example)
    batches = []
    for length, alike in by_length.items():
        rng.shuffle(alike)
        size = max(_BATCH_WORDS // length, 1)
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    rng.shuffle(batches)
    return batches


def _tensors(batch: Sequence[Example], numbers: dict[str, int], rng: random.Random) -> Iterator[Tensor]:
    def numbered(words: Sequence[str]) -> list[int]:
        return [numbers.get(word, UNKNOWN_NUMBER) for word in words]

    heard = [[] if rng.random() < _UNHEARD_SHARE else example.heard for example in batch]
    yield torch.tensor([numbered(example.words) for example in batch])
    yield torch.tensor([numbered([*words, *[END] * HEARD_WORDS][:HEARD_WORDS]) for words in heard])
    yield torch.tensor([example.register for example in batch])


def _sampled_softmax_loss(network: Network, states: Tensor, wanted: Tensor, frequencies: Tensor) -> Tensor:
    """Compares each wanted word with the common words and a sample of the rest, each weighted by its chance."""
    common = min(_COMMON_WORDS, len(frequencies) // 2)
    chances = frequencies[common:] ** 0.6
    chances /= chances.sum()
    sampled = torch.multinomial(chances, _SAMPLED_WORDS, replacement=True)
    rivals = torch.cat([torch.arange(common), sampled + common])
    used = torch.cat([rivals, wanted])
    rival_weights, wanted_weights = network.embedding(used).split([len(rivals), len(wanted)])
    rival_bias, wanted_bias = network.bias[used].split([len(rivals), len(wanted)])
    correction = functional.pad((chances[sampled] * _SAMPLED_WORDS).log(), (common, 0))
    rival_scores = torch.addmm(rival_bias - correction, states, rival_weights.T)
    rival_scores = rival_scores.masked_fill(rivals[None] == wanted[:, None], -1e4)
    scores = torch.cat([((states * wanted_weights).sum(1) + wanted_bias)[:, None], rival_scores], 1)
    return functional.cross_entropy(scores, torch.zeros_like(wanted), reduction="sum") / _BATCH_WORDS
