"""What is kept for a person."""
