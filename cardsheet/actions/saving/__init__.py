"""Saving, apart from the usual way: into the queue, as a new workbook, and after a copy was lost."""
