"""Kee's unsupervised representation learning. docs/papers.md says what each reversed code is compared with."""

import numpy as np
import torch
from torch import Tensor

from gazeboard.errors import UserError
from gazeboard_training.data.batches import RowsByPerson
from gazeboard_training.data.canvas import plain_crops
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.methods.loop import Method, descend, device, fast_floats, placed
from gazeboard_training.methods.losses import reconstruction_loss
from gazeboard_training.networks.base import UNIT_DEG
from gazeboard_training.networks.kee import Code, Decoder, KeeNet, RandomSignReverse, reverse

_LEARNING_RATE = 2e-3


class RepresentationLearning(Method):
    def __init__(self, network: KeeNet, store: EyeStore, rows: Rows, *, sign_reverse: bool) -> None:
        super().__init__()
        self.network, self.decoder = placed(network), placed(Decoder())
        self.sign_reverse = RandomSignReverse() if sign_reverse else None
        rows = rows[store.labels["partner"][rows] != 0]
        if not len(rows):
            raise UserError("Pre-training needs pairs: both eyes from one frame.")
        self._store, self._rows = store, RowsByPerson(store, rows)
        self.optimisers = [torch.optim.Adam(self.parameters(), _LEARNING_RATE)]

    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        self.optimisers[0].param_groups[0]["lr"] = _LEARNING_RATE * min(1, 3 * (1 - progress))
        # Appearance is read from another picture of the person, or it would simply hold the gaze too.
        rows, others = self._rows.two_of_each(eyes, rng)
        with fast_floats():
            both = self.network.encode(plain_batch(self._store, np.concatenate([others, rows]))[0])
            code = Code(both.appearance[:eyes], both.yaw[eyes:], both.pitch[eyes:])
            signs = torch.ones(eyes, 2, device=device())
            if self.sign_reverse:
                code, signs = self.sign_reverse(code)
            # The other eye, mirrored, is this one with its yaw reversed.
            wanted = rows + self._store.labels["partner"][rows] * (signs[:, 0] < 0).cpu().numpy()
            pictures, context = plain_batch(self._store, wanted)
            drawn = self.decoder(code, context)
            # No picture shows reversed pitch, so that drawing is read again and reversed back.
            flipped = signs[:, 1] < 0
            if flipped.sum() > 1:
                again = self.network.encode(drawn[flipped])._replace(appearance=code.appearance[flipped])
                restored = self.decoder(reverse(again, signs.new_tensor([[1, -1]])), context[flipped])
                drawn = drawn.index_put((flipped,), restored)
        loss = reconstruction_loss(drawn, pictures).mean()
        descend(loss, *self.optimisers)
        return {"reconstruction": loss}


def plain_batch(store: EyeStore, rows: Rows) -> tuple[Tensor, Tensor]:
    """Crops with no augmentation, and the decoder's context for each. No gaze label is read."""
    labels = store.labels[rows]
    context = np.column_stack([np.nan_to_num(labels["head_deg"]) / UNIT_DEG, labels["mirrored"]]).astype(np.float32)
    return torch.from_numpy(plain_crops(store.canvases(rows))).to(device()), torch.from_numpy(context).to(device())
