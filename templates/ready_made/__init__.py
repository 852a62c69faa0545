"""Builds the ready-made workbooks. Nothing that a user runs needs this, so it is not installed."""
