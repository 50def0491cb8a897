"""Cameras, video files and the thread that reads them."""
