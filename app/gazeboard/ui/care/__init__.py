"""The carer’s screens."""
