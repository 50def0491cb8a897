"""The gaze networks."""
