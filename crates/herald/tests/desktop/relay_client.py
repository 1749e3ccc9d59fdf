"""Ask a question through a relay with the official MCP client, signing in by OAuth.

Usage: relay_client.py MCP_URL

It stands in for the browser too, and prints the answer.
"""

import asyncio
import json
import re
import sys
from urllib.parse import parse_qs, urljoin, urlparse

import httpx2
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata


class Memory:
    tokens = None
    client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


class Browser:
    async def open(self, url):
        async with httpx2.AsyncClient() as http:
            page = (await http.get(url)).text
        rid = re.search(r'data-rid="(\w+)"', page).group(1)
        self.status_url = urljoin(url, f"/authorize/status?rid={rid}")

    async def returned(self):
        async with httpx2.AsyncClient() as http:
            while "redirect" not in (
                standing := (await http.get(self.status_url)).json()
            ):
                await asyncio.sleep(0.1)
        query = parse_qs(urlparse(standing["redirect"]).query)
        return AuthorizationCodeResult(code=query["code"][0], state=query["state"][0])


async def main(url):
    browser = Browser()
    metadata = OAuthClientMetadata(
        client_name="Release Bot", redirect_uris=["https://agent.example.com/callback"]
    )
    auth = OAuthClientProvider(url, metadata, Memory(), browser.open, browser.returned)
    question = {
        "notificationId": "ship",
        "title": "Ship 4.2?",
        "choices": ["Ship", "Hold"],
    }
    async with httpx2.AsyncClient(auth=auth, timeout=60) as http:
        async with Client(streamable_http_client(url, http_client=http)) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            await client.call_tool("send_notification", question)
            waited = await client.call_tool(
                "wait_for_reply", {"notificationId": "ship"}
            )
        # A client of the earlier generation finds the same answer.
        transport = streamable_http_client(url, http_client=http)
        async with Client(transport, mode="legacy") as client:
            read = await client.call_tool("get_receipt", {"notificationId": "ship"})
    answers = [waited.structured_content, read.structured_content]
    print(json.dumps({"tools": tools, "answers": answers}))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
