"""SimGAN's networks (Shrivastava et al., 2017): a pixel refiner, and a discriminator of local patches."""

from torch import Tensor, nn

from gazeboard_training.networks.base import scaled


class Refiner(nn.Module):
    def __init__(self, channels: int, blocks: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, channels, 3, padding=1)
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(channels, channels, 3, padding=1), nn.ReLU(), nn.Conv2d(channels, channels, 3, padding=1)
            )
            for _ in range(blocks)
        )
        self.last = nn.Conv2d(channels, 1, 1)
        for weights in self.last.parameters():  # starts as the identity, which saves pre-training it to be one
            nn.init.zeros_(weights)

    def forward(self, crops: Tensor) -> Tensor:
        """Grey levels in and out."""
        features = self.first(scaled(crops)).relu()
        for block in self.blocks:
            features = (features + block(features)).relu()
        change: Tensor = self.last(features)[:, 0].float()
        return (crops + change * 127.5).clamp(0, 255)


class PatchDiscriminator(nn.Module):
    def __init__(self, channels: int) -> None:
        """`channels` is the refiner's width: 64 gives SimGAN's 96, 64, 32 and 32."""
        super().__init__()
        wide, narrow = channels * 3 // 2, channels // 2
        self.score = nn.Sequential(
            *(nn.Conv2d(1, wide, 3, 2, 1), nn.ReLU(), nn.Conv2d(wide, channels, 3, 2, 1), nn.ReLU()),
            *(nn.MaxPool2d(3, 1, 1), nn.Conv2d(channels, narrow, 3, 1, 1), nn.ReLU()),
            *(nn.Conv2d(narrow, narrow, 1), nn.ReLU(), nn.Conv2d(narrow, 1, 1)),
        )

    def forward(self, crops: Tensor) -> Tensor:
        """A logit of being real for each patch."""
        scores: Tensor = self.score(scaled(crops))
        return scores.float()
