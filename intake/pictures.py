"""Mock-ups as JPEGs that any model takes. Drawing them afresh also drops a photo's location."""

from io import BytesIO

from PIL import Image, ImageOps

from intake.files import MOST_PICTURES, File
from intake.vetting import PICTURES, vet

SUFFIXES = (*PICTURES, ".pdf")
MOST_PIXELS = 60_000_000
LONGEST_SIDE = 1_568  # Providers shrink anything larger.


def read_pictures(file: File) -> list[bytes]:
    """One for each page of a PDF."""
    vet(file, "a picture of the concept", SUFFIXES)
    return [_jpeg(picture) for picture in (_pages(file) if file.suffix == ".pdf" else [_one(file)])]


def _one(file: File) -> Image.Image:
    try:
        picture = Image.open(BytesIO(file.data), formats=["PNG", "JPEG", "GIF", "WEBP"])
        if picture.width * picture.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        picture.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        file.refuse(f"a picture may have {MOST_PIXELS // 10**6} million pixels at most")
    except (OSError, SyntaxError, ValueError):
        file.refuse("this picture is damaged")


def _pages(file: File) -> list[Image.Image]:
    from intake.formats.pdf import opened

    with opened(file) as document:
        if len(document) > MOST_PICTURES:
            file.refuse(f"a concept may have {MOST_PICTURES} pages at most, not {len(document)}")
        drawn = (page.render(LONGEST_SIDE / max(page.get_size())) for page in document)
        return [bitmap.to_pil().convert("RGBA") for bitmap in drawn]


def _jpeg(picture: Image.Image) -> bytes:
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    paper.save(content := BytesIO(), "JPEG", quality=90, subsampling=0)
    return content.getvalue()
