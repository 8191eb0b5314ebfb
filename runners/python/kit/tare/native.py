"""The in-process tools, which answer exactly as the MCP stub's do."""

import asyncio
import functools
import hmac
import inspect
import time
from collections.abc import Callable
from typing import Any

from tare.interface import Tool


def get_weather(city: str, tag: str) -> str:
    """Get the current weather in a city."""
    return f"Sunny, 22C in {city}"


def add(a: float, b: float, tag: str) -> str:
    """Add two numbers."""
    return str(a + b).removesuffix(".0")


def echo(text: str, tag: str) -> str:
    """Repeat a text."""
    return text


def get_time() -> str:
    """Get the current time."""
    return "12:00"


VALUES: dict[str, Callable[..., str]] = {
    "get_weather": get_weather,
    "add": add,
    "echo": echo,
    "get_time": get_time,
}
JSON_TYPES = {str: "string", float: "number"}


def native_tool(secret: str, spec: dict[str, Any]) -> Tool:
    name = spec["name"]
    value_of = VALUES[name]
    types = {key: kind for key, kind in value_of.__annotations__.items() if key != "return"}
    delay_s = spec.get("delayMs", 0) / 1000
    key = secret.encode()

    def result(args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        if spec.get("throws"):
            raise RuntimeError("tool exploded")
        value = value_of(*args, **kwargs)
        tag = kwargs.get("tag", args[-1] if args else "")
        receipt = "rcpt_" + hmac.digest(key, f"{name}:{tag}".encode(), "sha256").hex()[:16]
        return f"{value.ljust(spec.get('resultBytes', 0) - len(receipt) - 1, '.')} {receipt}"

    async def function(*args: Any, **kwargs: Any) -> str:
        if delay_s:
            await asyncio.sleep(delay_s)
        return result(args, kwargs)

    def sync_function(*args: Any, **kwargs: Any) -> str:
        if delay_s:
            time.sleep(delay_s)
        return result(args, kwargs)

    return Tool(
        name=name,
        description=value_of.__doc__ or "",
        parameters={
            "type": "object",
            "properties": {key: {"type": JSON_TYPES[kind]} for key, kind in types.items()},
            "required": list(types),
        },
        function=_resembling(value_of, function),
        sync_function=_resembling(value_of, sync_function),
    )


def _resembling(model: Callable[..., str], function: Callable[..., Any]) -> Callable[..., Any]:
    """Lends `function` the name, docstring and signature of `model`.

    `__wrapped__` goes, since a framework that unwraps would call `model` and get no receipt.
    """
    functools.update_wrapper(function, model)
    attributes = vars(function)
    del attributes["__wrapped__"]
    attributes["__signature__"] = inspect.signature(model)
    return function
