"""Makes a photo fit to keep: small, upright, and without where, when and by what it was taken."""

import io
import struct
import warnings
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps
from PIL.ExifTags import Base

from vowelscope.trainer.errors import Refusal

MAX_MEGABYTES = 50
"""More than a phone's largest photo."""
MAX_DECODED_PIXELS = 50_000_000
"""They take 200 MB of memory."""
LONGEST_SIDE = 512
"""Pixels that are kept: enough for a word's picture on the page."""
_MOST_PIXELS_A_BYTE = 512
"""Each block of 64 takes at least one bit of a JPEG."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")

# Pillow's own limit would refuse a phone's 200 megapixels, which a JPEG decodes at an eighth of their width.
Image.MAX_IMAGE_PIXELS = None


def prepared_photo(file: Path | IO[bytes]) -> bytes:
    """A JPEG. What is transparent becomes white."""
    size = file.stat().st_size if isinstance(file, Path) else file.seek(0, io.SEEK_END)
    try:
        # Pillow warns of each flaw in the metadata, which is dropped anyway.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as photo:
            small, orientation = _scaled_down(photo, size), _orientation(photo)
    except (OSError, ValueError, SyntaxError, struct.error) as error:
        raise Refusal("photo", f"The photo must be a whole {', '.join(_FORMATS)} file.") from error
    # A new image has none of the old one's metadata.
    bare, jpeg = Image.new("RGB", small.size, "white"), io.BytesIO()
    bare.paste(small, mask=small)
    bare.getexif()[Base.Orientation] = orientation
    ImageOps.exif_transpose(bare, in_place=True)
    bare.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _orientation(photo: Image.Image) -> object:
    try:
        return photo.getexif().get(Base.Orientation)
    except LookupError:
        return None


def _scaled_down(photo: Image.Image, size: int) -> Image.Image:
    if photo.format in ("JPEG", "MPO") and photo.width * photo.height > _MOST_PIXELS_A_BYTE * size:
        raise ValueError("It is too small to hold its pixels.")
    if not photo.info.get("progressive"):  # A progressive JPEG is held whole, however small it is to be.
        photo.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    if photo.width * photo.height > MAX_DECODED_PIXELS:
        raise Refusal(
            "photo", f"The picture has over {MAX_DECODED_PIXELS:,} pixels. Save it as an ordinary JPEG."
        )
    # Converting would clip 16 bits of grey to white.
    small = (photo.point(lambda grey: grey / 257) if photo.mode.startswith("I") else photo).convert("RGBA")
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return small
