import pytest

from wfind_index.fetch.model import failure
from wfind_index.fetch.reasons import Reason
from wfind_index.store.database import Store
from wfind_index.store.formats.attempt_reasons import add_reason_codes
from wfind_index.store.records import attempts
from wfind_index.store.records.attempts import Attempt

NO_ROBOTS = "robots.txt could not be read, which forbids the whole site (-norobots): "


@pytest.mark.parametrize(
    ("outcome", "status", "cause", "reason"),
    [
        ("ok", 200, "", Reason.NONE),
        ("gone", 404, "404 Not Found", Reason.NOT_FOUND),
        ("failed", 500, "500 Internal Server Error", Reason.HTTP_STATUS),
        ("failed", 0, "421 Too many users", Reason.FTP_REPLY),
        ("failed", 0, "Permission denied", Reason.SYSTEM_ERROR),
        ("failed", 200, "the new copy: timed out after 3 s", Reason.UNREADABLE_COPY),
        ("failed", 0, "proxy: cannot connect to p: refused", Reason.NO_PROXY),
        ("refused", 302, "a redirect to a mailto: URL is never followed", Reason.REDIRECT_SCHEME),
        ("forbidden", 0, 'robots.txt says "Disallow: /" (-norobots)', Reason.ROBOTS_RULE),
        ("forbidden", 0, NO_ROBOTS + "503 Service Unavailable", Reason.ROBOTS_UNREADABLE),
        ("forbidden", 0, NO_ROBOTS + "cannot find the host a.test", Reason.ROBOTS_UNANSWERED),
    ],
)
def test_an_attempt_of_format_1_gains_its_code(tmp_path, outcome, status, cause, reason):
    with Store(str(tmp_path), "write", create=True) as store:
        url = "http://a.test/"
        attempts.record(store, Attempt(url, 1, 0, "GET", outcome, status, cause, "", None, None, "", (), (), ()))
        add_reason_codes(store)
        attempt = attempts.last_attempt(store, url)
    assert (Reason(attempt.reason), reason.outcome, attempt.cause) == (reason, outcome, cause)
    if cause.startswith(NO_ROBOTS):
        assert failure(url, reason, *attempt.details).cause == cause
