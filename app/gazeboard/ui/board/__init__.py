"""The patient's screen, and the carer's strip under it."""
