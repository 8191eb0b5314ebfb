"""The least of an MCP client: initialize, list the tools once, call them."""

import asyncio
import itertools
import json
import os
from abc import ABC, abstractmethod

from tare.interface import HttpServer, Server, StdioServer
from tare.plain.http import Endpoint, Json, encode

PROTOCOL_VERSION = "2025-06-18"
MAX_LINE_BYTES = 1 << 26


class Client(ABC):
    def __init__(self) -> None:
        self._ids = itertools.count(1)

    async def list_tools(self) -> list[Json]:
        client = {"name": "tare-baseline", "version": "1"}
        hello = {"protocolVersion": PROTOCOL_VERSION, "capabilities": {}, "clientInfo": client}
        await self._request("initialize", hello)
        await self._notify({"jsonrpc": "2.0", "method": "notifications/initialized"})
        page = await self._request("tools/list", {})
        tools: list[Json] = page["tools"]
        while cursor := page.get("nextCursor"):
            page = await self._request("tools/list", {"cursor": cursor})
            tools += page["tools"]
        return tools

    async def call(self, name: str, /, **arguments: object) -> str:
        result = await self._request("tools/call", {"name": name, "arguments": arguments})
        return "".join(part.get("text", "") for part in result["content"])

    async def _request(self, method: str, params: Json) -> Json:
        message = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        reply = await self._exchange(message)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']['message']}")
        result: Json = reply["result"]
        return result

    @abstractmethod
    async def _exchange(self, message: Json) -> Json: ...

    @abstractmethod
    async def _notify(self, message: Json) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...


class StdioClient(Client):
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        super().__init__()
        assert process.stdin and process.stdout
        self._process = process
        self._input = process.stdin
        self._waiting: dict[int, asyncio.Future[Json]] = {}
        self._reading = asyncio.create_task(self._read(process.stdout))

    async def _read(self, output: asyncio.StreamReader) -> None:
        try:
            async for line in output:
                message = json.loads(line)
                if "method" not in message:
                    reply = self._waiting.pop(message["id"])
                    if not reply.cancelled():
                        reply.set_result(message)
        finally:
            for reply in self._waiting.values():
                if not reply.cancelled():
                    reply.set_exception(ConnectionError("the MCP server's output ended"))

    async def _exchange(self, message: Json) -> Json:
        if self._reading.done():
            raise ConnectionError("the MCP server's output ended")
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[message["id"]] = reply
        await self._notify(message)
        return await reply

    async def _notify(self, message: Json) -> None:
        self._input.write(encode(message).encode() + b"\n")

    async def close(self) -> None:
        self._input.close()
        await self._process.wait()


class HttpClient(Client):
    def __init__(self, server: HttpServer) -> None:
        super().__init__()
        self._endpoint = Endpoint(server.url, {"Accept": "application/json, text/event-stream"})

    async def _exchange(self, message: Json) -> Json:
        reply: Json
        async with self._endpoint.post(message) as response:
            if response.headers["content-type"].startswith("text/event-stream"):
                [reply] = [event async for event in response.events() if "method" not in event]
            else:
                reply = await response.json()
        if message["method"] == "initialize" and "result" in reply:
            self._endpoint.headers["MCP-Protocol-Version"] = reply["result"]["protocolVersion"]
            if session := response.headers.get("mcp-session-id"):
                self._endpoint.headers["Mcp-Session-Id"] = session
        return reply

    async def _notify(self, message: Json) -> None:
        async with self._endpoint.post(message) as response:
            await response.read()

    async def close(self) -> None:
        self._endpoint.close()


async def connect(server: Server) -> Client:
    if not isinstance(server, StdioServer):
        return HttpClient(server)
    process = await asyncio.create_subprocess_exec(
        server.command,
        *server.args,
        env=os.environ | server.env,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        limit=MAX_LINE_BYTES,
    )
    return StdioClient(process)
