"""Documents that are no plain file or page open in the reader too."""

import io
import shutil

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.support.containers import zipped

ROUTER = """<!doctype html><title>App</title><div id="app"></div><script>
const draw = () => app.innerHTML = location.hash.startsWith("#/care")
  ? `<h1>Care</h1><p>Go <a href="#/">home</a> now.<h2 id="clean">Cleaning</h2><p>Use vinegar.`
  : `<h1>Welcome</h1><p>Read about <a href="#/care?id=clean">cleaning</a> first.`;
draw(); onhashchange = draw;
</script>"""


def png(text=""):
    image, data = Image.new("L", (600, 150), 255), io.BytesIO()
    ImageDraw.Draw(image).text((40, 40), text, font=ImageFont.load_default(40))
    image.save(data, "png")
    return data.getvalue()


def test_members_of_an_archive(cli, site, client_of):
    members = {
        "doc/a.html": "<p>A walrus <a href=b.txt>naps</a> <img src=c.png>",
        "doc/b.txt": "zzz",
        "doc/c.png": png(),
    }
    site.pages["/all.zip"] = zipped(members)
    cli("crawl", site.url + "/all.zip")
    web = client_of(cli.index)
    page, _ = web.follow(web.page("/", q="walrus").find_class("hit")[0])
    assert page.get_element_by_id("original").get("href") == site.url + "/all.zip"
    assert web.answer(page.xpath("//article//img/@src")[0]).data == members["doc/c.png"]
    linked, _ = web.follow(page.find(".//article//a"))
    download = web.answer(linked.xpath("//a[.='Download']/@href")[0])
    assert (download.data, download.headers["Content-Disposition"]) == (b"zzz", "attachment; filename=b.txt")


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_routes_of_a_rendered_page(cli, site, client_of):
    site.pages["/"] = ROUTER
    cli("crawl", site.url, "-render")
    web = client_of(cli.index)
    care, landing = web.follow(web.page("/", q="vinegar").find_class("hit")[0])
    assert landing.getparent().text_content() == "Cleaning"
    assert care.xpath("//@data-original")[-1] == site.url + "/#/care?id=clean"
    home, _ = web.follow(care.find(".//article//a"))
    assert web.follow(home.find(".//article//a"))[1].getparent().text_content() == "Cleaning"


@pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not on PATH")
def test_a_scan_says_that_its_text_is_from_ocr(cli, client_of):
    cli("crawl", cli.folder({"scan.png": png("the boiler room")}), "-ocr")
    web = client_of(cli.index)
    results = web.page("/", q="boiler")
    assert [tag.text for tag in results.find_class("warning")] == ["OCR"]
    page, _ = web.follow(results.find_class("hit")[0])
    assert "OCR" in page.find_class("notice")[0].text and page.find_class("itself")
