"""The patient's face: detection, identity, pose and head registration."""
