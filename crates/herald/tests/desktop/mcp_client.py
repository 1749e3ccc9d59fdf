"""Call tools of a stdio MCP server through the official client.

Usage: mcp_client.py CALLS COMMAND [ARGUMENT...]

CALLS is a JSON list of [tool, arguments] pairs. The last tool's result is printed.
"""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters


async def main(calls: str, command: str, *arguments: str) -> None:
    server = StdioServerParameters(
        command=command, args=list(arguments), env=dict(os.environ)
    )
    text = ""
    async with Client(server) as client:
        for tool, tool_arguments in json.loads(calls):
            result = await client.call_tool(tool, tool_arguments)
            text = result.content[0].text
            if result.is_error:
                sys.exit(f"{tool} failed: {text}")
    print(text)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
