"""Windows and widgets. They draw the engine's state and hold no rules."""
