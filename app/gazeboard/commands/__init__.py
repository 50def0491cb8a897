"""One file for each command. Each imports its work only when run, so that help and refusals are quick."""
