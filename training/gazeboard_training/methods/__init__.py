"""Ways to train: the shared loop, the losses, and one module for each method."""
