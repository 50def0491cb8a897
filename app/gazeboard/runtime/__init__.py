"""Runs the engine, and all that touches the world."""
