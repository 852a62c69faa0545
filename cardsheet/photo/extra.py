"""What must be installed for a photograph to be read."""

LIBRARIES = ("cv2", "pillow_heif")
