"""The Python API, and the records that it and `--json` give.

Everything here is a promise to other programs. Add to it sparingly, and never change or remove anything.
"""
