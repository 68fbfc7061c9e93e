"""Small feeds, for the tests of feed and seek."""

from html import escape


def item(title="", link="", description="", more="", **elements):
    fields = {"title": title, "link": link, "description": description, **elements}
    return "<item>" + "".join(f"<{name}>{escape(v)}</{name}>" for name, v in fields.items() if v) + more + "</item>"


def rss(*items, head=""):
    return (
        '<?xml version="1.0"?><rss version="2.0" xmlns:os="http://a9.com/-/spec/opensearch/1.1/"><channel>'
        f"<title>News</title><link>https://example.org/</link><description>d</description>{head}{''.join(items)}"
        "</channel></rss>"
    )
