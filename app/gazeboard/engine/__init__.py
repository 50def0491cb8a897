"""The board's rules: gaze and commands in, events out. There is no clock, thread, window or sound."""
