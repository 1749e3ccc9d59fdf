"""Call one tool of a Streamable HTTP server through the official MCP client.

Usage: gateway_client.py URL KEY MODE TOOL ARGUMENTS

It prints the protocol version, the names of the tools and the structured result.
"""

import asyncio
import json
import sys

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


async def main(url: str, key: str, mode: str, tool: str, arguments: str) -> None:
    headers = {"Authorization": f"Bearer {key}"}
    async with (
        httpx2.AsyncClient(headers=headers) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        names = [tool.name for tool in (await client.list_tools()).tools]
        result = await client.call_tool(tool, json.loads(arguments))
        print(json.dumps([client.protocol_version, names, result.structured_content]))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
