"""Which real eyes an experiment learns from, and which it is scored on."""

from dataclasses import dataclass

from gazeboard_training.data.collection import COLUMBIA_DEVELOPMENT_PEOPLE, Collection
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.evaluate import Score, evaluate
from gazeboard_training.networks.base import GazeNet


@dataclass(frozen=True)
class Split:
    train: EyeStore
    train_rows: Rows
    scored: EyeStore
    scored_rows: Rows

    @classmethod
    def for_development(cls, data: Collection) -> "Split":
        """For choosing settings. It opens no test folder."""
        store, people = open_eyes(data.first_of("columbia-train")), COLUMBIA_DEVELOPMENT_PEOPLE
        return cls(store, store.rows(without=people), store, store.rows(only=people))

    @classmethod
    def for_test(cls, data: Collection, full_set: str, train_folder: str, test_folder: str) -> "Split":
        """The paper's own data set where the folder has it, and else the two small folders."""
        train = open_eyes(data.first_of(full_set, train_folder))
        scored = open_eyes(data.first_of(full_set, test_folder), test=True)
        return cls(train, train.rows(without=COLUMBIA_DEVELOPMENT_PEOPLE), scored, scored.rows())

    def score(self, network: GazeNet, most_eyes: int | None) -> Score:
        return evaluate(network.read, self.scored, self.scored_rows[:most_eyes])
