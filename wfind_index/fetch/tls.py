"""Which certificate authorities are trusted."""

import os
import ssl
from functools import cached_property

from wfind_index.errors import UsageError
from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.reasons import Reason


class Authorities:
    """The system's, certifi's and those of -cacert. Loading them is slow, so it waits for the first use."""

    def __init__(self, cacert: str) -> None:
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if cacert:
            path = os.path.expanduser(cacert)
            try:
                self._context.load_verify_locations(*((None, path) if os.path.isdir(path) else (path,)))
            except ssl.SSLError as error:
                raise UsageError(f"-cacert: {cacert} holds no certificate in PEM format") from error
            except OSError as error:
                raise UsageError(f"-cacert: cannot read {cacert}: {error.strerror}") from error

    @cached_property
    def context(self) -> ssl.SSLContext:
        from requests.utils import DEFAULT_CA_BUNDLE_PATH

        self._context.load_default_certs()
        self._context.load_verify_locations(DEFAULT_CA_BUNDLE_PATH)
        return self._context


def tls_failure(error: ssl.SSLError) -> Failure:
    if isinstance(error, ssl.SSLCertVerificationError):
        return Failure(Reason.UNTRUSTED, error.verify_message.rstrip("."))
    obstacle = (getattr(error, "reason", None) or "the connection broke").lower().replace("_", " ")
    return Failure(Reason.TLS_FAILED, obstacle, transient=isinstance(error, ssl.SSLEOFError))
