"""Keeping the user's own sheet of fixtures and ours in step."""
