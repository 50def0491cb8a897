"""Keeping the app running: after a crash, through the night, and from login."""
