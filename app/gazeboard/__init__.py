"""Gazeboard: speak with your eyes and an ordinary webcam."""
