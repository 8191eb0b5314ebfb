"""One model request in each of the two APIs, plain or streamed."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from tare.interface import Llm
from tare.plain.http import Endpoint, Json, Response

OnText = Callable[[str], None]


class Call(NamedTuple):
    id: str
    name: str
    arguments: str


class Model(ABC):
    path: str

    def __init__(self, llm: Llm) -> None:
        self.endpoint = Endpoint(
            llm.base_url + self.path, {"Authorization": f"Bearer {llm.api_key}"}
        )
        self._stream = llm.stream
        self._tools: list[Json] = []
        self._body = {"model": llm.model, "stream": llm.stream, "tools": self._tools}

    @abstractmethod
    def offer(self, function: Json) -> None: ...

    @abstractmethod
    async def ask(self, history: list[Json], on_text: OnText) -> tuple[str, list[Call]]:
        """Adds the reply to `history`, and returns its text and its calls."""

    @abstractmethod
    def result(self, call: Call, text: str) -> Json: ...


class Chat(Model):
    path = "/chat/completions"

    def offer(self, function: Json) -> None:
        self._tools.append({"type": "function", "function": function})

    async def ask(self, history: list[Json], on_text: OnText) -> tuple[str, list[Call]]:
        async with self.endpoint.post(self._body | {"messages": history}) as response:
            if self._stream:
                message = await self._assemble(response, on_text)
            else:
                message = (await response.json())["choices"][0]["message"]
        history.append(message)
        calls = [
            Call(call["id"], call["function"]["name"], call["function"]["arguments"])
            for call in message.get("tool_calls") or []
        ]
        return message.get("content") or "", calls

    def result(self, call: Call, text: str) -> Json:
        return {"role": "tool", "tool_call_id": call.id, "content": text}

    async def _assemble(self, response: Response, on_text: OnText) -> Json:
        texts: list[str] = []
        calls: dict[int, Json] = {}
        async for chunk in response.events():
            for choice in chunk["choices"]:
                if text := choice["delta"].get("content"):
                    on_text(text)
                    texts.append(text)
                for part in choice["delta"].get("tool_calls") or []:
                    index = part.pop("index")
                    if index in calls:
                        calls[index]["function"]["arguments"] += part["function"]["arguments"]
                    else:
                        part["function"].setdefault("arguments", "")
                        calls[index] = part
        message: Json = {"role": "assistant", "content": "".join(texts) or None}
        if calls:
            message["tool_calls"] = list(calls.values())
        return message


class Responses(Model):
    path = "/responses"

    def offer(self, function: Json) -> None:
        self._tools.append({"type": "function", **function})

    async def ask(self, history: list[Json], on_text: OnText) -> tuple[str, list[Call]]:
        async with self.endpoint.post(self._body | {"input": history}) as response:
            reply = await (self._assemble(response, on_text) if self._stream else response.json())
        output = reply["output"]
        history += output
        texts = [part["text"] for item in output for part in item.get("content", [])]
        calls = [
            Call(item["call_id"], item["name"], item["arguments"])
            for item in output
            if item["type"] == "function_call"
        ]
        return "".join(texts), calls

    def result(self, call: Call, text: str) -> Json:
        return {"type": "function_call_output", "call_id": call.id, "output": text}

    async def _assemble(self, response: Response, on_text: OnText) -> Json:
        reply: Json | None = None
        async for event in response.events():
            if event["type"] == "response.output_text.delta":
                on_text(event["delta"])
            elif event["type"] == "response.completed":
                reply = event["response"]
        if reply is None:
            raise ConnectionError("the stream ended before response.completed")
        return reply
