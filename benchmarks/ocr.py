"""How many words OCR finds in pages of a manual that were drawn as images."""

from collections import Counter

import pypdfium2

from benchmarks.bench import Bench, crawl, duration, once, row
from wfind_index import Index
from wfind_index.extract.document import extract
from wfind_index.extract.source import Source
from wfind_index.text.words import words

PAGES = range(7, 27)  # from 0: the first twenty after the contents
DOTS_PER_INCH = 200


def scanned_manual(bench: Bench) -> None:
    manual = next((bench.root / "pkg/r-doc-pdf").rglob("R-intro.pdf"))
    texts, pages = extract(Source(manual.read_bytes())).text.split("\f"), pypdfium2.PdfDocument(manual)
    pictures = [pages[number].render(DOTS_PER_INCH / 72, grayscale=True).to_pil().copy() for number in PAGES]
    wanted = [Counter(words(texts[number])) for number in PAGES]
    images, scan = bench.fresh("page-images"), bench.fresh("scan")
    for number, picture in zip(PAGES, pictures, strict=True):
        picture.save(images / f"{number:02}.png")
    pictures[0].save(scan / "scan.pdf", save_all=True, append_images=pictures[1:], resolution=DOTS_PER_INCH)
    for name, folder in (("PNG files", images), ("one PDF", scan)):
        path = bench.fresh("ocr")
        run = once(crawl(folder, path, "-ocr"))
        index = Index(path)
        if folder == scan:
            read = [index.show(scan / "scan.pdf", page=number + 1).text for number in range(len(PAGES))]
        else:
            read = [index.get(file).text for file in sorted(images.iterdir())]
        found = sum((page & Counter(words(text))).total() for page, text in zip(wanted, read, strict=True))
        total = sum(page.total() for page in wanted)
        work = f"`-ocr` of {len(PAGES)} pages of R-intro at {DOTS_PER_INCH} dpi, as {name}"
        row(work, duration(run.seconds), answers=f"{found / total:.1%} of {total:,} words")
