"""The carer's screens."""
