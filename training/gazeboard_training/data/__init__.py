"""Data sets of eyes: readers, the on-disk store, and what a webcam does to a picture."""
