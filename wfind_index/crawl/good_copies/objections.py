"""Answers that are not to be taken at their word, judged one at a time. `outages` compares several."""

import os
from collections.abc import Callable

from wfind_index.crawl.good_copies.mounts import Mounts
from wfind_index.crawl.intake.damage import damage
from wfind_index.crawl.rendering.stage import spare_rendered_copy
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.reasons import Reason
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document
from wfind_index.urls.files import file_path, is_local

_NO_DOCUMENT = (202, 204, 205)  # Accepted, as bot checks answer; No Content; Reset Content


class Objections:
    """A document that is not `wanted` is not stored. With `force`, any other is."""

    def __init__(self, store: Store, wanted: Callable[[Response, Prepared], bool] | None, force: bool) -> None:
        self._wanted, self._force = wanted, force
        self._mounts = Mounts(store, force)

    def to(self, request: Request, response: Response, prepared: Prepared | None, stored: Document | None) -> Response:
        """The response, or the failure that it counts as."""
        if is_local(request.url):
            response = self._to_local(request, response, stored)
        if response.outcome == "unchanged" and not stored:
            return response.because(Reason.NO_COPY)
        if prepared and self._wanted and response.outcome == "ok" and not self._wanted(response, prepared):
            return response.because(Reason.NOINDEX)
        if not (prepared and stored) or self._force:
            return response
        if cause := damage(stored.record, prepared.summary):
            return response.because(Reason.UNREADABLE_COPY, cause)
        if stored.record.size and response.status in _NO_DOCUMENT:
            return response.because(Reason.NO_DOCUMENT, response.status)
        return spare_rendered_copy(response, prepared.summary, stored)

    def _to_local(self, request: Request, response: Response, stored: Document | None) -> Response:
        path, named = file_path(request.url), not request.referrer
        if response.outcome == "gone" and stored:
            if point := self._mounts.missing_above(path):
                return response.because(Reason.UNMOUNTED, point)
            # A file that the user named is known to be gone only if its folder is still there.
            if named and not os.path.isdir(os.path.dirname(path)):
                return response.because(Reason.FOLDER_MISSING)
        elif response.outcome == "folder":
            bare_start = named and not response.entries
            if bare_start and (self._mounts.missing_above(path) or self._mounts.was_on_another_device(request.url)):
                return response.because(Reason.UNMOUNTED, path)
            self._mounts.note(path)
        elif named and response.outcome in ("ok", "unchanged"):
            self._mounts.note(os.path.dirname(os.path.realpath(path)))
        return response
