import pytest


@pytest.fixture(autouse=True)
def notes(cli):
    (cli.cwd / "notes.txt").write_text("one\ntwo pears\n")
    (cli.cwd / "news.json").write_text('[{"title": "Pears"}]')
    cli("crawl", "notes.txt")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("show notes.txt -context 1", "-context has no effect without -line"),
        ("show notes.txt -raw --line=2", "-line has no effect with -raw"),
        ("changes -context 1", "-context has no effect without -diff"),
        ("query pears -explain -json", "-json has no effect with -explain"),
        ("query pears -vimgrep -print size", "-print has no effect with -vimgrep"),
        ("query pears -lines -print size", "-print has no effect on matching lines"),
        ("feed news.json -title News", "-title has no effect"),
        ("search pears -lines", "-lines is an option of query"),
    ],
)
def test_an_option_without_effect_is_named(cli, line, message):
    assert message in cli(*line.split()).err
    assert cli(*line.split(), "-silent").err == ""


def test_wfind_names_one_too(cli):
    assert "-print has no effect" in cli.wfind("notes.txt", "pears", "-lines", "-print", "size").err


@pytest.mark.parametrize("line", ["show notes.txt", "changes", "query pears -explain", "search -- pears -lines"])
def test_defaults_and_deliberate_text_pass_without_comment(cli, line):
    (cli.home / ".wfind/wfindrc").write_text("context 1\n")
    assert cli(*line.split()).err == ""


def test_changes_outside_the_prefix_are_not_denied(cli):
    assert "changed nothing under that -in" in cli("changes", "-in", "elsewhere").err
