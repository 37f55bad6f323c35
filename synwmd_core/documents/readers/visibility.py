"""Whether a person can read text of some colour and size. Text that nobody can read counts as hidden."""

from functools import lru_cache

Rgb = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
_SMALLEST_SIZE = 4.0
"""In points. Real small print has 5 or more."""
_LEAST_CONTRAST = 1.5
"""On white, the grey #cccccc has 1.6 and #dddddd has 1.4."""


def is_readable(text_rgb: Rgb, background_rgb: Rgb, size_in_points: float) -> bool:
    return size_in_points >= _SMALLEST_SIZE and contrast(text_rgb, background_rgb) >= _LEAST_CONTRAST


def contrast(one: Rgb, other: Rgb) -> float:
    """The contrast ratio of WCAG 2: from 1 for equally light colours, to 21 for black and white."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def _luminance(colour: Rgb) -> float:
    red, green, blue = (_linear(channel / 255) for channel in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)
