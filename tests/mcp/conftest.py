import re
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client

from wfind_index.mcp.server import create_server


class Reply(NamedTuple):
    failed: bool
    text: str

    @property
    def quoted(self):
        """What the first pair of untrusted tags holds."""
        return re.search(r"\n<(untrusted-\w+)>\n(.*?)\n</\1>", self.text, re.DOTALL)[2]


class Assistant:
    """The SDK's own client, for tests that are not async."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def __call__(self, tool, progress=None, **arguments):
        result = self.portal.call(partial(self.client.call_tool, tool, arguments, progress_callback=progress))
        return Reply(result.is_error, "".join(part.text for part in result.content))

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}


@pytest.fixture
def connect(cli):
    """`connect(name, most_pages)` serves in this process; `connect(server=...)` takes what a Client does."""
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())

        def connect(name="default", most_pages=None, server=None):
            client = Client(server or create_server(name, most_pages))
            return Assistant(portal, stack.enter_context(portal.wrap_async_context_manager(client)))

        yield connect
