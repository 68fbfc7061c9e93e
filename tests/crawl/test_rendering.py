"""Pages that JavaScript draws, in a real Chromium."""

import json
import shutil
import subprocess
import time

import pytest

from tests.support.server import Reply, page

needs_browser = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

ROUTER = """
fetch('data/' + (location.hash.slice(2) || 'home')).then(answer => answer.text()).then(text => {
  app.innerHTML = `<h1 id="top">${text}</h1><a href="#/care?id=top">Care</a> <a href="plain">Plain</a>`
})
"""


def shell(script, more=""):
    return f'<!doctype html><title>App</title><div id="app"></div>{more}<script>{script}</script>'


def browsers_under(folder):
    """Playwright gives each browser a profile in the folder for temporary files."""
    return [line for line in subprocess.getoutput("ps -eww -o args").splitlines() if f"dir={folder}" in line]


@needs_browser
def test_routes_are_stored_refreshed_and_spared(cli, site):
    site.pages = {
        "/": Reply(200, {"ETag": '"1"'}, shell("", '<script src="app.js"></script>')),
        "/app.js": ROUTER,
        "/data/home": "welcome",
        "/data/care": "vinegar",
        "/plain": page("static"),
    }
    home, care = f"{site.url}/", f"{site.url}/#/care"
    assert "-render" in cli("crawl", home).err
    cli("crawl", home, "-render")
    assert cli("query").lines == [home, care, f"{site.url}/plain"] and site.gets().count("/app.js") == 1
    cli("reindex")
    assert cli("show", f"{care}?id=top").lines[0] == "vinegar"
    assert cli("show", care, "-outline").lines == [f"{care}?id=top\tvinegar"]
    cli("export", "all.warc")
    cli("import", "all.warc", "-index", "copy")
    assert cli("query", "vinegar", "-index", "copy").lines == [care]

    site.pages |= {"/data/home": Reply(500), "/data/care": Reply(404)}
    assert "1 removed" in cli("refresh", "-tries", "1", ok=(2,)).err
    assert "/data/home: 500" in cli("show", home).err
    assert "-render" in cli("crawl", home, ok=(2,)).err
    assert cli("query", "welcome").lines == [home]


@needs_browser
def test_data_that_needs_a_login_now_costs_no_page_but_a_public_page_may_ask_who_we_are(cli, site):
    script = """fetch('/me').then(() => fetch('/data')).then(answer => answer.ok ? answer.text() : 'Oops')
      .then(text => { app.innerHTML = `<p>${text}` })"""
    site.pages = {"/": shell(script), "/me": Reply(401)}
    for data in ("the walrus likes cold water", "the walrus likes icy water"):
        site.pages["/data"] = data
        assert "401" not in cli("crawl", f"{site.url}/", "-render").err
    site.pages["/data"] = Reply(403)
    assert "needs a login" in cli("refresh", ok=(2,)).err
    assert cli("query", "icy").lines == [f"{site.url}/"]


@needs_browser
def test_the_browser_has_no_way_out_but_our_fetcher(cli, site, other_site):
    away = other_site.url
    script = f"""
    new WebSocket('{away.replace("http", "ws")}/socket'); open('{away}/popup'); navigator.sendBeacon('{away}/beacon')
    new Audio('{away}/a.mp3'); new FontFace('f', 'url({away}/font)').load().catch(() => 0); tab.click()
    const read = (...what) => fetch(...what).then(answer => answer.text(), () => 'refused')
    Promise.all([read('/private'), read('/post', {{method: 'POST'}}), read('{away}/secret'), read('/moved')])
      .then(texts => setTimeout(() => app.attachShadow({{mode: 'open'}}).innerHTML = `<p>${{texts.join(' ')}}`, 400))
    """
    more = f'<img src="{away}/i"><link rel="prefetch" href="{away}/p"><a id="tab" target="_blank" href="{away}/t"></a>'
    site.pages = {
        "/": shell(script, more),
        "/robots.txt": "User-agent: *\nDisallow: /private",
        "/moved": Reply(302, {"Location": "/data"}),
        "/data": "walrus",
    }
    other_site.pages = {"/secret": "token"}
    cli("crawl", f"{site.url}/", "-renderall", "-addheader", "X-Key: 1", "-holdoff", "0.1")
    assert "refused refused refused walrus" in cli("show", f"{site.url}/").out
    assert site.gets() == ["/", "/moved", "/data"] and site.log[-1].headers["X-Key"] == "1"
    assert site.log[-1].at - site.log[-2].at > 0.05
    assert other_site.gets() == ["/secret"] and "X-Key" not in other_site.log[-1].headers


@needs_browser
def test_a_page_that_hangs_costs_only_itself(cli, site, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("TMPDIR", str(profiles := tmp_path_factory.mktemp("b")))
    site.pages = {
        "/": page("home", "hang", "moves"),
        "/hang": shell("for (;;);"),
        "/moves": shell("location.replace('/api')"),
        "/api": shell("fetch('/v1/spec').then(() => app.innerHTML = '<a href=\"#/pets/list\">Pets</a>')"),
        "/v1/spec": json.dumps({"openapi": "3.0.0", "info": {"title": "Zoo"}, "paths": {}}),
    }
    assert "/hang: it hangs" in cli("crawl", f"{site.url}/", "-render", "-timeout", "4").err
    assert cli("query").names == ["", "api", "hang", "spec"]
    assert not browsers_under(profiles)


@needs_browser
def test_no_browser_outlives_a_crawl_that_is_killed(cli, site, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("TMPDIR", str(profiles := tmp_path_factory.mktemp("b")))
    site.pages = {"/": shell("fetch('/begun'); setInterval(() => app.append('x'), 50)")}
    process = cli.start("crawl", f"{site.url}/", "-render")
    while "/begun" not in site.gets() and process.poll() is None:
        time.sleep(0.05)
    assert browsers_under(profiles)
    process.kill()
    process.communicate()
    deadline = time.monotonic() + 40
    while browsers_under(profiles):
        assert time.monotonic() < deadline
        time.sleep(0.1)


@needs_browser
def test_a_local_page_reads_only_its_own_folder_and_no_credential(cli):
    secret = cli.folder({"secret": "token"}, "elsewhere") / "secret"
    peek = f"fetch('{secret}').then(answer => answer.text()).then(text => document.title = 'got ' + text);"
    peek += """for (const name of ['.env', 'link', 'deploy'])
      fetch(name).then(answer => answer.text()).then(text => document.body.append(' ' + text));"""
    key = "-----BEGIN PRIVATE KEY-----\ntoken\n-----END PRIVATE KEY-----\n"
    docs = cli.folder({"index.html": shell(peek + ROUTER), "data/home": "welcome", "data/care": "vinegar"})
    cli.folder({".env": "KEY=token", "deploy": key})
    (docs / "link").symlink_to(".env")
    cli("crawl", docs / "index.html", "-render")
    assert cli("query", "vinegar").lines == [f"{docs}/index.html#/care"] and cli.query("token") == []
    assert "vinegar" in cli("show", f"{docs}/index.html#/care").out


def test_a_viewer_leads_to_its_api_description_without_a_browser(cli, site):
    site.pages = {"/ui/": shell("SwaggerUIBundle({url: '/spec.json', validatorUrl: '/no'})"), "/spec.json": "walrus"}
    cli("crawl", f"{site.url}/ui/")
    assert cli.query("walrus", "-pessimistic") == ["spec.json"] and "/no" not in site.gets()


def test_a_missing_browser_is_named_before_the_crawl_starts(cli, site, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "apt install chromium" in cli("crawl", f"{site.url}/", "-render", ok=(2,)).err
    assert not site.log and not cli.index.exists()


@needs_browser
def test_a_redirected_module_finds_its_imports(cli, site, other_site):
    script = {"Content-Type": "text/javascript", "Access-Control-Allow-Origin": "*"}
    tags = '<script src="/old.js"></script><script type="module" src="/app"></script>'
    site.pages = {
        "/": shell("", tags),
        "/old.js": Reply(301, {"Location": "/v2/new.js"}),
        "/v2/new.js": Reply(200, script, "var first = 'classic'"),
        "/app": Reply(302, {"Location": "/v2/app.js"}),
        "/v2/app.js": Reply(200, script, "import word from './word.js'; app.innerHTML = `<p>${first} ${word}`"),
        "/v2/word.js": Reply(200, script, f"export {{default}} from '{other_site.url}/lib'"),
    }
    other_site.pages = {
        "/lib": Reply(302, {"Location": "/lib@1/index.js"}),
        "/lib@1/index.js": Reply(200, script, "export {default} from './part.js'"),
        "/lib@1/part.js": Reply(200, script, "export default 'walrus'"),
    }
    cli("crawl", f"{site.url}/", "-render")
    assert cli("query", "classic walrus").lines == [f"{site.url}/"]
    assert site.gets().count("/v2/app.js") == 1
