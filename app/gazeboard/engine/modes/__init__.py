"""Each thing that can have the patient's screen: the board, rest, a question, or a dot to follow."""
