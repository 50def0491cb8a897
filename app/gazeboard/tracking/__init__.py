"""Frames to gaze samples."""
