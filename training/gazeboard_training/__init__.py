"""Makes Gazeboard's gaze models: rendering, data, networks, methods, scoring and export."""
