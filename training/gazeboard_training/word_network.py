"""Trains the network that predicts English words, and writes it for ONNX Runtime."""

import random
import warnings
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm
from wordfreq import get_frequency_dict

from gazeboard.text.network import HEARD_MARK, LONGEST_MESSAGE_WORDS, UNKNOWN_NUMBER, Register, prompt
from gazeboard.text.tokens import END, last_sentence, message_words, written_words
from gazeboard_training.word_mixture import WordLstm, WordMixture
from gazeboard_training.word_transformer import WordTransformer, pretrained
from gazeboard_training.words import AAC_FILE, bedside_sentences, corpus, lines_of, usual_capitals

# The text is what one core can train on in 15 minutes. Only the layers' rate was chosen by trial.
_WORDS = 16_000
_LISTED_SHARE = 0.2  # of a word's frequency, from wordfreq, so that words which the training text lacks are known too
_BATCH_WORDS = 1024
_LAYERS_RATE = 8e-5  # 1e-4 did far better than 5e-4, which undoes what Pythia has learnt
_ROWS_RATE = 8e-4  # the words' rows are new, and each is used seldom
_LSTM_RATE = 4e-3
_LSTM_DECAY = 0.06
_LSTM_PASSES = 3
_BETAS = (0.9, 0.98)
_WARMING_SHARE = 0.03
_COMMON_WORDS = 500  # always in the sampled softmax
_SAMPLED_WORDS = 1000
_UNHEARD_SHARE = 0.4  # of replies, shown without the partner's line
_USED_SHARES = {Register.REPLY: 1.0, Register.CHAT: 0.2, Register.EVERYDAY: 0.7}
_AAC_TIMES = 4
_CENTRING_BATCHES = 8
_CENTRING_ROUNDS = 3
_UNKNOWN = "<unknown>"
_MARK_SPELLINGS = {END: ".", _UNKNOWN: " something", **dict.fromkeys((HEARD_MARK, *Register), "\n")}
"""What is not a word, with the text whose rows in Pythia it starts from. END and _UNKNOWN have fixed numbers."""
_BYTE_STEPS = 127


class Example(NamedTuple):
    register: Register
    heard: list[str]
    words: list[str]

    @property
    def text(self) -> list[str]:
        return [*prompt(self.register, self.heard), *self.words[:LONGEST_MESSAGE_WORDS]]


def is_held_out(sentence: str) -> bool:
    """A tenth of the AAC sentences, on which the network's share and the keyboards' designs are chosen."""
    return zlib.crc32(sentence.encode()) % 10 == 0


def examples_in(folder: Path) -> list[Example]:
    rng = random.Random(0)
    examples = []
    for path in sorted((folder / "replies").glob("*.tsv.xz")):
        register = Register.CHAT if "persona" in path.name else Register.REPLY
        for line in lines_of(path):
            heard, reply = map(message_words, line.split("\t")[:2])
            examples.append(Example(register, [] if rng.random() < _UNHEARD_SHARE else last_sentence(heard), reply))
    for path in sorted((folder / "everyday").glob("en.tatoeba*.txt.xz")):
        examples += [Example(Register.EVERYDAY, [], message_words(line)) for line in lines_of(path)]
    examples = [example for example in examples if rng.random() < _USED_SHARES[example.register]]
    aac = [*(line for line in lines_of(folder / AAC_FILE) if not is_held_out(line)), *bedside_sentences("en")]
    return examples + _AAC_TIMES * [Example(Register.AAC, [], message_words(line)) for line in aac]


def frequencies_in(examples: Sequence[Example], most_words: int = _WORDS) -> dict[str, float]:
    """The network's words in the order of their numbers: the marks, and then the commonest."""
    times = Counter(word for example in examples for word in example.text[1:])
    total, listed = times.total(), get_frequency_dict("en")
    shares = {
        word: _LISTED_SHARE * listed.get(word, 0) + (1 - _LISTED_SHARE) * times[word] / total
        for word in (*times, *filter(str.isalpha, listed))
    }
    words = sorted((word for word in shares if word not in _MARK_SPELLINGS), key=lambda word: -shares[word])
    known, unknown = words[:most_words], words[most_words:]
    shares[_UNKNOWN] = sum(shares[word] for word in unknown)
    return {word: shares.get(word, shares[known[-1]]) for word in (*_MARK_SPELLINGS, *known)}


def from_pythia(words: Sequence[str], folder: Path) -> WordTransformer:
    close, others = corpus(folder, "en")
    capitals = usual_capitals(map(written_words, (*close, *others)))
    return pretrained([_MARK_SPELLINGS.get(word) or f" {capitals.get(word, word)}" for word in words])


def fine_tune(transformer: WordTransformer, examples: Sequence[Example], frequencies: dict[str, float]) -> None:
    torch.manual_seed(0)
    batches, shares = _batches(examples, list(frequencies)), torch.tensor(list(frequencies.values()))
    _centre(transformer, batches[:_CENTRING_BATCHES], shares)
    rows = [*transformer.embedding.parameters(), *transformer.norm.parameters(), *transformer.output.parameters()]
    groups = [{"params": [*transformer.layers.parameters()], "lr": _LAYERS_RATE}, {"params": rows, "lr": _ROWS_RATE}]
    _fit(transformer, torch.optim.Adam(groups, betas=_BETAS, fused=True), batches, shares)


def with_lstm(transformer: WordTransformer, examples: Sequence[Example], frequencies: dict[str, float]) -> WordMixture:
    torch.manual_seed(0)
    lstm, shares = WordLstm(transformer), torch.tensor(list(frequencies.values()))
    lstm.output.bias.data = shares.log()
    optimiser = torch.optim.AdamW(lstm.parameters(), _LSTM_RATE, _BETAS, weight_decay=_LSTM_DECAY, fused=True)
    _fit(lstm, optimiser, _batches(_LSTM_PASSES * [*examples], list(frequencies)), shares)
    return WordMixture(transformer, lstm)


def export(network: WordMixture, words: Sequence[str], out: Path) -> None:
    sample, written = torch.zeros(1, 3).long(), BytesIO()
    lengths = {"words": {1: "length"}}
    # The older exporter, whose graph is plain enough to rewrite below. Its warnings are about itself.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(network.eval(), (sample,), written, input_names=["words"], dynamic_axes=lengths, dynamo=False)  # type: ignore[arg-type]
    model = onnx.load_from_string(written.getvalue())
    for weights in [each for each in model.graph.initializer if len(each.dims) == 2]:
        _store_in_bytes(model.graph, weights)
    helper.set_model_props(model, {"words": " ".join(words)})
    onnx.save(model, out)


def _fit(
    network: WordTransformer | WordLstm, optimiser: torch.optim.Optimizer, batches: Sequence[Tensor], shares: Tensor
) -> None:
    """The partners' lines are predicted as well as the messages."""
    torch.set_flush_denormal(True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _warm_then_cool((step + 1) / len(batches)))
    for batch in tqdm(batches, disable=None):
        states = network.states(batch[:, :-1]).flatten(0, 1)
        optimiser.zero_grad()
        _sampled_softmax_loss(network.output, states, batch[:, 1:].flatten(), shares).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()


def _warm_then_cool(done: float) -> float:
    return min(done / _WARMING_SHARE, 1 - done)


def _store_in_bytes(graph: onnx.GraphProto, weights: onnx.TensorProto) -> None:
    """A byte for each weight and a scale for each row, which ONNX Runtime multiplies out once, as it loads them."""
    name, matrix = weights.name, numpy_helper.to_array(weights)
    scales = np.abs(matrix).max(1, keepdims=True) / _BYTE_STEPS
    weights.CopyFrom(numpy_helper.from_array(np.round(matrix / scales).astype(np.int8), f"{name}.bytes"))
    graph.initializer.append(numpy_helper.from_array(scales.astype(np.float32), f"{name}.scales"))
    graph.node.insert(0, helper.make_node("Mul", [f"{name}.steps", f"{name}.scales"], [name]))
    graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.steps"], to=onnx.TensorProto.FLOAT))


def _batches(examples: Sequence[Example], words: Sequence[str]) -> list[Tensor]:
    """Each holds texts of one length, so that nothing is padded."""
    rng = random.Random(0)
    numbers = {word: number for number, word in enumerate(words)}
    by_length = defaultdict(list)
    for example in examples:
        numbered = [numbers.get(word, UNKNOWN_NUMBER) for word in example.text]
        by_length[len(numbered)].append(numbered)
    batches: list[Tensor] = []
    for length, alike in by_length.items():
        rng.shuffle(alike)
        batches += torch.tensor(alike).split(_BATCH_WORDS // (length - 1))
    rng.shuffle(batches)
    return batches


@torch.no_grad()
def _centre(network: WordTransformer, batches: Sequence[Tensor], shares: Tensor) -> None:
    """Takes away what all states have in common, and fits the bias so that each word is as common as it should be.

    Words that begin with the same piece start with the same row, so only the bias can tell them apart at first.
    """
    states = torch.cat([network.states(batch[:, :-1]).flatten(0, 1) for batch in batches])
    network.norm.bias.sub_(states.mean(0))
    network.output.bias.copy_(shares.log())
    for _ in range(_CENTRING_ROUNDS):
        network.output.bias.add_((shares / network.output(states - states.mean(0)).softmax(1).mean(0)).log())


def _sampled_softmax_loss(output: nn.Linear, states: Tensor, wanted: Tensor, shares: Tensor) -> Tensor:
    """Compares each wanted word with the common words and a sample of the rest, each weighted by its chance."""
    common = min(_COMMON_WORDS, len(shares) // 2)
    chances = shares[common:] ** 0.6
    chances /= chances.sum()
    sampled = torch.multinomial(chances, _SAMPLED_WORDS, replacement=True)
    rivals = torch.cat([torch.arange(common), sampled + common])
    used = torch.cat([rivals, wanted])
    rival_weights, wanted_weights = functional.embedding(used, output.weight).split([len(rivals), len(wanted)])
    rival_bias, wanted_bias = output.bias[used].split([len(rivals), len(wanted)])
    correction = functional.pad((chances[sampled] * _SAMPLED_WORDS).log(), (common, 0))
    rival_scores = torch.addmm(rival_bias - correction, states, rival_weights.T)
    rival_scores = rival_scores.masked_fill(rivals[None] == wanted[:, None], -1e4)
    scores = torch.cat([((states * wanted_weights).sum(1) + wanted_bias)[:, None], rival_scores], 1)
    return functional.cross_entropy(scores, torch.zeros_like(wanted), reduction="sum") / _BATCH_WORDS
