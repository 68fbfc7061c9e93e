"""Small generated sites, and short ways to look at what a search finds in them."""

FILLER = "Other words fill this page, and none of them matters here. " * 6


def html(body, title="Notes"):
    return f"<!DOCTYPE html><html><head><title>{title}</title></head><body>{body}</body></html>"


def names(hits):
    return [hit.url.rsplit("/", 1)[-1] for hit in hits]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.marks]
