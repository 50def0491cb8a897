import numpy as np
import pytest
import torch

from gazeboard.text.network import Register, WordNetwork, prompt
from gazeboard_training import word_network
from gazeboard_training.word_network import Example
from gazeboard_training.word_transformer import WordTransformer
from helpers import command


def test_words_counts_a_file_of_sentences(tmp_path):
    sentences, out = tmp_path / "sentences.txt", tmp_path / "words.npz"
    sentences.write_text("Quiero ir a Madrid.\nVamos a Madrid.\n", encoding="utf-8")
    result = command("words", "es", "--sentences", sentences, "--out", out, module="gazeboard_training")
    assert result.returncode == 0, result.stderr
    assert "Madrid" in np.load(out)["words"].tobytes().decode().split()


def test_the_network_learns_to_answer_and_onnx_runtime_gives_the_same_probabilities(tmp_path, monkeypatch):
    monkeypatch.setattr(word_network, "_BATCH_WORDS", 40)
    pairs = {"drink": "water", "eat": "soup"}
    examples = [Example(Register.REPLY, [asked], ["some", answer, "."]) for asked, answer in pairs.items()] * 40
    frequencies = word_network.frequencies_in(examples, most_words=20)
    words = list(frequencies)
    with torch.random.fork_rng():
        torch.manual_seed(0)
        transformer = WordTransformer(len(words), layers=1, width=64)
        word_network.fine_tune(transformer, examples, frequencies)
        mixture = word_network.with_lstm(transformer, examples, frequencies)
    word_network.export(mixture, words, tmp_path / "words.onnx")
    network = WordNetwork(tmp_path / "words.onnx")
    for asked, answer in pairs.items():
        probabilities = network.probabilities(["some"], [asked])
        assert words[probabilities.argmax()] == answer
        read = torch.tensor([[words.index(word) for word in (*prompt(Register.REPLY, [asked]), "some")]])
        assert probabilities == pytest.approx(mixture(read).detach().numpy(), abs=0.01)
