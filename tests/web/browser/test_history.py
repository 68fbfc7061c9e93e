from playwright.sync_api import expect


def test_differences_and_earlier_and_removed_versions(page, server, cli):
    folder = cli.folder(
        {"kept.html": "<title>Kept</title><p>Intro<p>The limit is ten <b>a</b> day.", "gone.txt": "bye"}
    )
    cli("crawl", folder)
    (folder / "kept.html").write_text("<title>Kept</title><p>Intro<p>The limit is &lt;twenty&gt; <b>a</b> day.")
    (folder / "gone.txt").unlink()
    cli("crawl", folder)

    page.goto(server + "/changes")
    expect(page.locator(".run small")).to_have_text(["1 changed, 1 removed", "2 added"])
    expect(page.locator(".run time")).to_have_count(2)
    latest = page.locator(".run").first
    latest.get_by_role("link", name="gone.txt").click()
    expect(page.locator("article")).to_have_text("bye")
    expect(page.locator(".notice")).to_contain_text("was removed on")

    page.go_back()
    latest.get_by_role("link", name="kept.html").click()
    expect(page.locator(".hunk del")).to_have_text("ten")
    expect(page.locator(".hunk ins")).to_have_text("<twenty>")
    page.locator(".about a").first.click()
    expect(page.locator("article")).to_contain_text("ten a day")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert "ten" in download.value.path().read_text()

    page.get_by_role("link", name="Read the current one").click()
    expect(page.locator("article")).to_contain_text("<twenty>")
    page.get_by_role("link", name="What changed").click()
    expect(page.locator(".hunk ins")).to_have_text("<twenty>")
