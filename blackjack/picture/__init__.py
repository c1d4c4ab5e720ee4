"""The table as a picture.

Every piece of art is drawn once, mapped to one fixed palette and cached. A frame is then a few
dozen pastes of palette indices, and a PNG of one byte a pixel.
"""
