from cardsheet.photo.model import PhotoReading, SeenCard


def reading(*rows):
    """As if a photograph had these rows. A code that ends in ~ is not sure."""
    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    seen = [
        [SeenCard(code.rstrip("~"), not code.endswith("~"), corners) for code in row.split()] for row in rows
    ]
    return PhotoReading(tuple(map(tuple, seen)), b"", (4, 3))
