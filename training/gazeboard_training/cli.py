"""The `gazeboard-train` command. Each subcommand imports only what it needs, so that help and refusals are quick."""
