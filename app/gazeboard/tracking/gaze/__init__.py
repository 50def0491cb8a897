"""The eyes: data normalisation, the network and two-eye fusion."""
