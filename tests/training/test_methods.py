import pytest
import torch

from cartoons import write_eye_crops
from gazeboard.errors import UserError
from gazeboard_training import stages
from gazeboard_training.data.batches import Sampler
from gazeboard_training.data.domains import Unlabelled
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.evaluate import evaluate
from gazeboard_training.methods import loop
from gazeboard_training.methods.adversarial import SMALL_ADVERSARY
from gazeboard_training.methods.loop import Run
from gazeboard_training.networks.files import new_network


def differing(first, second):
    theirs = second.state_dict()
    names = [name for name, weights in first.state_dict().items() if not torch.equal(weights, theirs[name])]
    return {name.removeprefix("stages.").split(".")[0] for name in names}


@pytest.mark.parametrize("kind", ["eye", "kee", "narrow-lahiri"])
def test_each_network_learns(store, tmp_path, kind):
    network = stages.fit(new_network(kind, 0), [(Sampler(store), 1)], Run(tmp_path, 120, 16), 1e-3, beta=0.05)
    score = evaluate(network.read, store, store.rows())
    assert score.two_eye_deg < score.constant_deg / 2
    assert (tmp_path / "curves.png").exists()


def test_a_killed_run_resumes_to_the_same_weights(store, tmp_path, monkeypatch):
    class Killed(Sampler):
        draws = 0

        def draw(self, eyes, rng):
            self.draws += 1
            if self.draws == 3:
                raise KeyboardInterrupt
            return super().draw(eyes, rng)

    def fit(sampler, name, steps=4):
        return stages.fit(new_network("eye", 0), [(sampler, 1)], Run(tmp_path / name, steps, 8), 1e-3)

    monkeypatch.setattr(loop, "_CHECKPOINT_EVERY_S", 0)
    sampler = Killed(store)
    with pytest.raises(KeyboardInterrupt):
        fit(sampler, "killed")
    assert not differing(fit(sampler, "killed"), fit(Sampler(store), "whole"))
    assert sampler.draws == 5
    with pytest.raises(UserError, match="another run"):
        fit(sampler, "killed", steps=9)


@pytest.fixture(scope="module")
def source(store, tmp_path_factory):
    return stages.fit(new_network("lahiri", 0), [(Sampler(store), 1)], Run(tmp_path_factory.mktemp("run"), 3, 8), 1e-3)


@pytest.mark.parametrize("method", ["gan", "wgan"])
def test_adaptation_moves_the_representer_and_not_the_regressor(source, store, tmp_path, method):
    adapted = stages.adapt(source, Sampler(store), Unlabelled(store), Run(tmp_path, 2, 4), method, SMALL_ADVERSARY)
    assert differing(source, adapted) == {"C1", "C2", "C3", "C4", "C5"}
    saved = torch.load(tmp_path / "checkpoint.pt")["method"]
    assert torch.equal(saved["source_estimator.stages.C1.0.weight"], source.stages["C1"][0].weight)
    assert saved["discriminator.importance.logits"].any()


@pytest.mark.parametrize("method", ["gan", "gradient-reversal", "pretrain"])
def test_target_labels_change_nothing(source, store, tmp_path, method):
    results = []
    for name, relabel in (("true", lambda angles: angles), ("false", lambda angles: 7 - angles)):
        target, run = open_eyes(write_eye_crops(tmp_path / name, 1, 8, relabel)), Run(tmp_path / f"{name}-run", 2, 8)
        if method == "pretrain":
            results.append(stages.pretrain(target, target.rows(), run, sign_reverse=True).network)
        else:
            results.append(stages.adapt(source, Sampler(store), Unlabelled(target), run, method, SMALL_ADVERSARY))
    assert not differing(*results)
