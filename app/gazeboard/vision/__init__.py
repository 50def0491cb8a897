"""Frame to gaze: sources, face, eye crops, network and two-eye fusion."""
