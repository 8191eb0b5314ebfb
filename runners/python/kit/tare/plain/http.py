"""HTTP/1.1 with keep-alive on asyncio's streams, which set TCP_NODELAY.

`http.client` blocks, so using it would add a thread hop to every request.
"""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]

encode = json.JSONEncoder(separators=(",", ":")).encode


class Response:
    def __init__(self, head: bytes, reader: asyncio.StreamReader) -> None:
        status_line, *lines = head.decode("latin-1").rstrip().split("\r\n")
        self.status = int(status_line.split()[1])
        fields = (line.partition(":") for line in lines)
        self.headers = {name.lower(): value.strip() for name, _, value in fields}
        self.complete = False
        self._reader = reader

    async def json(self) -> Any:
        return json.loads(await self.read())

    async def read(self) -> bytes:
        return b"".join([chunk async for chunk in self._chunks()])

    async def events(self) -> AsyncIterator[Json]:
        """The JSON of each server-sent event."""
        rest = b""
        async for chunk in self._chunks():
            *lines, rest = (rest + chunk).split(b"\n")
            for line in lines:
                if line.startswith(b"data:") and (data := line[5:].strip()) not in (b"", b"[DONE]"):
                    yield json.loads(data)

    async def _chunks(self) -> AsyncIterator[bytes]:
        if self.headers.get("transfer-encoding") == "chunked":
            while size := int(await self._reader.readuntil(b"\r\n"), 16):
                yield (await self._reader.readexactly(size + 2))[:-2]
            await self._reader.readexactly(2)
        else:
            yield await self._reader.readexactly(int(self.headers.get("content-length", 0)))
        self.complete = True


class Endpoint:
    """One URL that takes JSON, with a pool of connections."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self.headers = headers
        self._url = urlsplit(url)
        self._target = self._url._replace(scheme="", netloc="").geturl() or "/"
        self._idle: list[Connection] = []

    @asynccontextmanager
    async def post(self, body: Json) -> AsyncGenerator[Response, None]:
        payload = encode(body).encode()
        extra = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        head = (
            f"POST {self._target} HTTP/1.1\r\nHost: {self._url.netloc}\r\n{extra}"
            f"Content-Type: application/json\r\nContent-Length: {len(payload)}\r\n\r\n"
        )
        reader, writer = await self._connection()
        response = None
        try:
            writer.write(head.encode() + payload)
            response = Response(await reader.readuntil(b"\r\n\r\n"), reader)
            if response.status >= 300:
                raise RuntimeError(f"HTTP {response.status}: {(await response.read()).decode()}")
            yield response
        finally:
            if response and response.complete and response.headers.get("connection") != "close":
                self._idle.append((reader, writer))
            else:
                writer.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _connection(self) -> Connection:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(self._url.hostname, self._url.port, limit=1 << 24)
