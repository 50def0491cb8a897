"""The clinician’s demo, checks and report."""
