"""Calls and written messages that go beyond the room, to addresses that a carer has set up."""
