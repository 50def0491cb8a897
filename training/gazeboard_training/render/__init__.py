"""Labelled pictures of eyes and whole heads, drawn from scanned face models."""
