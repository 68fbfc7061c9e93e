"""The secrets in the queries of starts are put into each request as it leaves, and taken out of all that comes back.

So nothing above the fetcher can store or show one, even from a site that repeats it in every link.
"""

import re

from wfind_index.fetch.model import Response
from wfind_index.urls.normalize import normalize, origin, plain_urls
from wfind_index.urls.tokens import HIDDEN, PARAMETER, hide, hide_in_body, spellings, tokens_in, without_tokens


class Tokens:
    def __init__(self) -> None:
        self._whole: dict[str, str] = {}  # URLs that came with a secret in them, by their stored form
        self._by_site: dict[str, dict[str, str]] = {}
        self._spellings: dict[str, dict[str, str]] = {}  # by origin

    def trust(self, start: str, sites: list[str]) -> None:
        if tokens := tokens_in(start):
            self._whole[without_tokens(start)] = start
            for site in sites:
                self._by_site.setdefault(site, {}).update(tokens)
                self._spellings.setdefault(site, {}).update(spellings(tokens))

    def to_send(self, url: str) -> str:
        """Another site gets a secret only by a link that had it. Anyone who can edit a page could write HIDDEN."""
        if HIDDEN not in url:
            return url
        own = self._by_site.get(origin(url), {})

        def filled(found: re.Match[str]) -> str:
            return f"{found[1]}={own.get(found[1], HIDDEN)}" if found[2] == HIDDEN else found[0]

        return self._whole.get(url) or PARAMETER.sub(filled, url)

    def hidden(self, response: Response, url: str) -> Response:
        """The answer to a request for `url`."""
        secrets = self._spellings.get(origin(url))
        if not secrets:
            return response
        body = response.body and hide_in_body(response.body, secrets)
        linked = plain_urls(response.body.decode("latin-1")) if response.body and body != response.body else []
        for target in filter(None, [response.location, *(normalize(link.replace("&amp;", "&")) for link in linked)]):
            if (stored := hide(target, secrets)) != target:
                self._whole[stored] = target
                self._spellings[origin(target)] = self._spellings.get(origin(target), {}) | secrets
        return response._replace(
            url=url,
            location=hide(response.location, secrets),
            headers=[(name, hide(value, secrets)) for name, value in response.headers],
            etag=hide(response.etag, secrets),
            details=[hide(detail, secrets) for detail in response.details],
            body=body,
        )
