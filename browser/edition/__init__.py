"""The table app in a browser's worker: what takes the place of a server and a disk."""
