import io

import pytest
from PIL import ExifTags, Image, PngImagePlugin

from tests.support.reading import read

Tag = ExifTags.Base


def picture(kind, **options):
    buffer = io.BytesIO()
    Image.new("RGB", (4, 4)).save(buffer, kind, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("kind", ["jpeg", "png", "tiff", "webp"])
def test_exif(kind):
    exif = Image.Exif()
    exif.update({Tag.Make: "Pinhole", Tag.Artist: "The club", Tag.XPTitle: "Fjäll\0".encode("utf-16-le")})
    document = read(picture(kind, exif=exif.tobytes()))
    assert (document.type, document.readable, document.problem) == (f"image/{kind}", False, "")
    assert {("Make", "Pinhole"), ("Artist", "The club")} <= set(document.exif)
    assert {("artist", "The club"), ("author", "The club")} <= set(document.headers)
    assert document.title == "Fjäll"


@pytest.mark.parametrize(
    "comment", [b"ASCII\0\0\0at dusk", *(b"UNICODE\0" + "at dusk".encode(order) for order in ("utf-16le", "utf-16be"))]
)
def test_user_comment(comment):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {Tag.UserComment: comment}
    assert ("UserComment", "at dusk") in read(picture("jpeg", exif=exif)).exif


def test_jpeg_comment_and_xmp():
    xmp = b'<x:xmpmeta xmlns:x="a:b"><d:title xmlns:d="http://purl.org/dc/elements/1.1/"><li>Dunes</li></d:title>'
    xmp += b"</x:xmpmeta>"
    document = read(picture("jpeg", comment="très beau".encode(), xmp=xmp))
    assert document.headers == [("title", "Dunes"), ("comment", "très beau")]
    assert document.exif == [("Comment", "très beau")]


def test_png_texts():
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Title", "Café")
    texts.add_text("Author", "The club", zip=True)
    texts.add_itxt("Description", "кот", "ru", "описание", zip=True)
    document = read(picture("png", pnginfo=texts))
    assert document.headers == [("title", "Café"), ("author", "The club"), ("description", "кот")]


@pytest.mark.parametrize("kind", ["jpeg", "png", "gif", "webp"])
def test_plain_image_is_no_problem(kind):
    document = read(picture(kind))
    assert (document.type, document.exif, document.problem) == (f"image/{kind}", [], "")
