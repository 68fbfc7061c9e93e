"""Finding the broken links of a site or a folder."""

from collections.abc import Sequence

from wfind_index.api.crawling import require_a_start
from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.crawl.settings import expand_starts
from wfind_index.crawl.summary import Watch
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.tools.check import checker
from wfind_index.tools.check.command import CHECK, LIST
from wfind_index.tools.check.verdicts import RESULTS


def check(sessions: Sessions, arguments: Sequence[str], settings: Settings, watch: Watch) -> checker.Checked:
    starts = expand_starts(arguments)
    if not starts:
        raise UsageError("there is no start; give at least one URL, file or folder to check")
    wanted = settings[LIST] or RESULTS[: 1 if settings[options.JSON] else 3]
    with sessions.writing(CHECK.name, settings, create=True, watch=watch) as session:
        checked = checker.check(session.writer, starts, settings, wanted, watch)
        session.finish()
        require_a_start(checked.crawl)
    return checked
