"""The word network as it is shipped: the transformer and an LSTM, whose predictions are averaged.

Each is about as good as the other, but they go wrong in different places.
"""

import torch
from torch import Tensor, nn

from gazeboard_training.word_transformer import WordTransformer

# None of these settings has been searched.
_HIDDEN = 320
_DROPOUT = 0.15
_ROW_SPREAD = 0.06
_INPUT_GAIN = 3  # rows that suit the output are too small for the input
_LSTM_SHARE = 0.45


class WordLstm(nn.Module):
    """Its input and output share one row for each word, which starts from the transformer's."""

    def __init__(self, transformer: WordTransformer) -> None:
        super().__init__()
        rows = transformer.output.weight.detach()
        words, width = rows.shape
        self.lstm = nn.LSTM(width, _HIDDEN, batch_first=True)
        self.narrowing = nn.Linear(_HIDDEN, width)
        self.dropout = nn.Dropout(_DROPOUT)
        self.output = nn.Linear(width, words)
        self.output.weight.data = (rows - rows.mean(0)) * _ROW_SPREAD / rows.std()

    def states(self, numbers: Tensor) -> Tensor:
        hidden, _ = self.lstm(self.dropout(_INPUT_GAIN * torch.embedding(self.output.weight, numbers)))
        states: Tensor = self.narrowing(self.dropout(hidden))
        return states


class WordMixture(nn.Module):
    def __init__(self, transformer: WordTransformer, lstm: WordLstm) -> None:
        super().__init__()
        self.transformer, self.lstm = transformer, lstm

    def forward(self, numbers: Tensor) -> Tensor:
        """The next word's probabilities, for one message."""
        first, second = (each.output(each.states(numbers)[:, -1]).softmax(1) for each in (self.transformer, self.lstm))
        mixed: Tensor = (1 - _LSTM_SHARE) * first + _LSTM_SHARE * second
        return mixed[0]
