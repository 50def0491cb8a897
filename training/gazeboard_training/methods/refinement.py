"""SimGAN: teaches a refiner to make renders look real, so that an estimator can be trained on what it draws."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX
from gazeboard_training.data.batches import Batch, Draws
from gazeboard_training.data.domains import Pictures
from gazeboard_training.methods.loop import Method, descend, device, fast_floats, placed
from gazeboard_training.methods.losses import GAN, reconstruction_loss
from gazeboard_training.networks.simgan import PatchDiscriminator, Refiner

_SELF_REGULARISATION = 8.0
_HISTORY = 512


class PixelRefinement(Method):
    history: Tensor

    def __init__(self, source: Draws, target: Pictures, channels: int, blocks: int) -> None:
        super().__init__()
        self.refiner, self.discriminator = placed(Refiner(channels, blocks)), placed(PatchDiscriminator(channels))
        self._source, self._target = source, target
        # Earlier refined pictures, so that the discriminator does not forget faults that the refiner once had.
        self.register_buffer("history", torch.full((_HISTORY, *CROP_SIZE_PX[::-1]), torch.nan, device=device()))
        players = (self.discriminator, self.refiner)
        self.optimisers = [torch.optim.Adam(player.parameters(), 1e-3, (0.5, 0.999)) for player in players]

    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        renders = self._source.draw(eyes, rng).crops.to(device())
        with fast_floats():
            refined = self.refiner(renders)
            realism = GAN.generator(self.discriminator(refined))
        change = reconstruction_loss(refined, renders).mean()
        descend(realism + _SELF_REGULARISATION * change, self.optimisers[1])

        shown = refined.detach().clone()
        slots = torch.from_numpy(rng.permutation(_HISTORY)[: eyes // 2])
        earlier, self.history[slots] = self.history[slots], shown[: len(slots)]
        shown[: len(slots)] = torch.where(earlier.isnan(), shown[: len(slots)], earlier)
        with fast_floats():
            real = self._target.crops(eyes, rng).to(device())
            telling = GAN.discriminator(self.discriminator(real), self.discriminator(shown))
        descend(telling, self.optimisers[0])
        return {"discriminator": telling, "realism": realism, "change": change}


@dataclass(frozen=True)
class Refined:
    """Renders as a trained refiner redraws them, with their labels."""

    refiner: Refiner
    source: Draws

    @torch.no_grad()
    def draw(self, eyes: int, rng: np.random.Generator) -> Batch:
        batch = self.source.draw(eyes, rng).to(device())
        with fast_floats():
            return replace(batch, crops=self.refiner(batch.crops))
