"""Gaze to selection. Pure: time is an argument, and there is no Qt, OpenCV or thread."""
