"""The manual's example commands. A proxy on loopback stands in for the sites that they name."""

import gzip
import shlex

from tests.support.server import Reply, page


def run(cli, line):
    return cli.wfind(*shlex.split(line))


def test_search_expressions(cli):
    texts = {
        "three": "These, three; words!", "word": "A Word", "lower": "world", "munich": "München",
        "french": "une cause célèbre", "distance": "Levenshtein", "wizards": "Can wizzards spel?",
        "mice": "tree blind muse",
    }  # fmt: skip
    cli.folder(texts, "cwd")
    for test, expected in {
        '"these three words"': ["three"], r"=Wor\*=I": ["word"], "/Munchen/I": ["munich"],
        r'"/\bcause celebre\b/v"': [], r'"/\bcause celebre\b/"': ["french"], "'~levenstine~3'": ["distance"],
        "'~can wizards spell~30%'": ["wizards"], r"\$word": ["word"], "'$tree * mice$'": ["mice"],
    }.items():  # fmt: skip
        assert run(cli, f"./ -- {test}").names == expected, test


def test_three_sections(cli):
    cli.folder({"a": "test1 test2 test3", "b": "test1 test2", "c": "test2 test3"}, "cwd")
    assert run(cli, r"./ test1 \| test2 \| test3").names == ["a"]


def test_the_defaults_and_the_link_tags(cli):
    assert "a.href" in run(cli, "-echo").out
    assert "body.background" not in run(cli, "-echo").out
    assert "body.background" in run(cli, "-echo -follow all").out


def test_the_type_of_a_file(cli):
    cli.folder({"file": page("x")}, "cwd")
    assert run(cli, "file -print mime -gdepth 0").out == "text/html\n"


def test_the_links_of_a_page(cli, web):
    web.pages["http://one.example/"] = page("", "a", "a#again", "/b", "/")
    assert sorted(run(cli, "http://one.example/ -nostart -depth 1").lines) == [f"http://one.example/{x}" for x in "ab"]


def test_the_links_of_a_saved_page(cli, web):
    cli.folder({"file.html": page("", "http://one.example/", "near.html", "sub"), "near.html": "", "sub/in": ""}, "cwd")
    found = run(cli, "file.html -nostart -depth 1 -unrestricted").lines
    assert sorted(found) == [f"{cli.cwd}/near.html", f"{cli.cwd}/sub/in", "http://one.example/"]
    assert web.log == []


def test_manual_pages(cli):
    pages = {"perldata.1.gz": r"An \fIarray\fR of things", "perlre.1.gz": 'arrays\n.\\" array', "ls.1.gz": "array"}
    man = cli.folder({name: gzip.compress(f".TH X 1\n.SH NAME\n{text}\n".encode()) for name, text in pages.items()})
    cli.folder({"array": ""}, "cwd")
    assert cli.wfind(*man.glob("perl*"), "=array").names == ["perldata.1.gz"]
    assert cli.wfind(*man.glob("perl*"), "--", "array").names == ["perldata.1.gz"]
    assert cli.wfind(f"/{man}/perl*", "=array").names == ["perldata.1.gz"]


def test_a_search_engines_results(cli, web):
    web.pages = {
        "http://search.yippy.com/search?query=karate": page("", "http://wiki.example/do", "http://shop.example/belts"),
        "http://wiki.example/do": page("karate (空手道)"),
        "http://shop.example/belts": page("karate"),
    }
    line = r"http://search.yippy.com/search?query=karate -depth 1 '/\x{7A7A}\x{624B}\x{9053}/'"
    assert run(cli, line).lines == ["http://wiki.example/do"]


def test_comic_strips(cli, web):
    strips = [f"{n}.strip{'.sunday' * (n % 7 == 0)}.gif" for n in range(25)]
    for n in range(5):
        images = "".join(f'<img src="/dyn/{name}">' for name in ["logo.gif", *strips[5 * n : 5 * n + 5]])
        web.pages[f"http://dilbert.com/strips/?Page={n + 1}"] = f'<html>{images}<a href="no.strip.gif">more</a>'
    line = r"http://dilbert.com/strips/?Page=[1-5] -depth 1 -follow img.src -url '/strip(?:\.sunday)?\.gif$/'"
    assert run(cli, line).names == sorted(strips)
    assert len(web.log) == 5
    web.pages |= {f"http://dilbert.com/dyn/{name}": Reply(body=b"GIF89a\0" + name.encode()) for name in strips}
    run(cli, f"{line} -download")
    assert sorted(path.name for path in cli.cwd.iterdir() if path.name.encode() in path.read_bytes()) == sorted(strips)


def test_links_chosen_by_their_text(cli, web):
    for name in ("foo", "other"):
        web.pages[f"http://one.example/{name}"] = (
            f'<html>{name} <a href="http://two.example/from-{name}">a bar</a> <a href="dull">dull</a>'
        )
    starts = "http://one.example/foo http://one.example/other"
    assert run(cli, rf"{starts} -depth 0 foo \| -depth 1 -nostart -linktext bar").names == ["from-foo"]
    assert run(cli, f"{starts} -depth 1 -nostart -nosamedomain -linktext bar").names == ["from-foo", "from-other"]


def test_unique_results_behind_a_click_counter(cli, web):
    clicks = [f"/clickserver/{n}?rawURL=http%3A%2F%2Fhit.example%2F{n % 2}&amp;x=1" for n in range(4)]
    web.pages["http://www.dogpile.com/dogpile/ws/results/karate"] = page("", *clicks, "/advert")
    line = (
        r"""http://www.dogpile.com/dogpile/ws/results/karate -nosta -depth 1 """
        r"""-transform 's!^(?:.*/clickserver/.*rawURL=(.*?)\&.*|.*)$!uri_unescape($1 || "")!e;' """
        r"""\| -depth 0 -nonosta -transform "" """
    )
    assert sorted(run(cli, line).lines) == ["http://hit.example/0", "http://hit.example/1"]
    web.pages |= {f"http://hit.example/{n}": f"hit {n}" for n in range(2)}
    run(cli, f"{line} -download")
    assert sorted(path.read_text() for path in cli.cwd.iterdir()) == ["hit 0", "hit 1"]
