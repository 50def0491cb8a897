"""The board's rules: typed inputs in, typed events and a View out. There is no clock, thread, window or sound."""
