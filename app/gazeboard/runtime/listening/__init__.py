"""Hears the conversation partner, on this computer alone. It is an optional extra, and keeps nothing."""
