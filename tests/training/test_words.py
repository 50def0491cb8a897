import numpy as np
import torch

from gazeboard.text.network import Register, WordNetwork
from gazeboard_training.word_network import Example, export, train
from helpers import command


def test_words_counts_a_file_of_sentences(tmp_path):
    sentences, out = tmp_path / "sentences.txt", tmp_path / "words.npz"
    sentences.write_text("Quiero ir a Madrid.\nVamos a Madrid.\n", encoding="utf-8")
    result = command("words", "es", "--sentences", sentences, "--out", out, module="gazeboard_training")
    assert result.returncode == 0, result.stderr
    assert "Madrid" in np.load(out)["words"].tobytes().decode().split()


def test_the_network_learns_a_sentence_and_runs_in_onnx_runtime(tmp_path):
    pairs = {"drink": "water", "eat": "soup"}
    examples = [Example(Register.REPLY, [asked], ["some", answer, "."]) for asked, answer in pairs.items()] * 8
    with torch.random.fork_rng():
        export(*train(examples, epochs=40), tmp_path / "words.onnx")
    network = WordNetwork((tmp_path / "words.onnx").read_bytes())
    assert network.words[network.probabilities([], ["drink"]).argmax()] == "some"
    assert network.words[network.probabilities(["some", "soup"], ["eat"]).argmax()] == "."
