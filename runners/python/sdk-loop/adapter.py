import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import TextContent
from openai import AsyncOpenAI

from tare import Agent, Answer, Finish, HttpServer, Run, Setup, given, serve

FINISH: dict[str | None, Finish] = {
    "stop": "stop",
    "length": "truncated",
    "completed": "stop",
    "incomplete": "truncated",
    "failed": "error",
}


async def call_server(client: Client, name: str, /, **arguments: object) -> str:
    result = await client.call_tool(name, arguments)
    return "".join(part.text for part in result.content if isinstance(part, TextContent))


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    limits = given(timeout=options.request_timeout_s, max_retries=options.max_retries)
    openai = AsyncOpenAI(base_url=llm.base_url, api_key=llm.api_key, **limits)
    functions: dict[str, Callable[..., Awaitable[str]]] = {t.name: t.function for t in setup.tools}
    tools: list[Any] = []

    def offer(name: str, description: str | None, parameters: object) -> None:
        spec = given(name=name, description=description, parameters=parameters)
        tools.append({"type": "function"} | ({"function": spec} if llm.api == "chat" else spec))

    async def call(function: Any) -> str:
        return await functions[function.name](**json.loads(function.arguments or "{}"))

    async def chat(run: Run) -> Answer:
        messages: list[Any] = [{"role": "user", "content": run.prompt}]
        request = given(model=llm.model, messages=messages, tools=tools)
        while True:
            if llm.stream:
                async with openai.chat.completions.stream(**request) as events:
                    async for event in events:
                        if event.type == "content.delta":
                            run.on_text(event.delta)
                    choice: Any = (await events.get_final_completion()).choices[0]
            else:
                choice = (await openai.chat.completions.create(**request)).choices[0]
            if not (calls := choice.message.tool_calls):
                return Answer(choice.message.content or "", FINISH.get(choice.finish_reason))
            messages.append(choice.message)
            results = await asyncio.gather(*(call(one.function) for one in calls))
            for one, result in zip(calls, results, strict=True):
                messages.append({"role": "tool", "tool_call_id": one.id, "content": result})

    async def responses(run: Run) -> Answer:
        items: list[Any] = [{"role": "user", "content": run.prompt}]
        request = given(model=llm.model, input=items, tools=tools)
        while True:
            if llm.stream:
                async with openai.responses.stream(**request) as events:
                    async for event in events:
                        if event.type == "response.output_text.delta":
                            run.on_text(event.delta)
                    response: Any = await events.get_final_response()
            else:
                response = await openai.responses.create(**request)
            if not (calls := [item for item in response.output if item.type == "function_call"]):
                return Answer(response.output_text, FINISH.get(response.status))
            items += response.output
            for one, result in zip(calls, await asyncio.gather(*map(call, calls)), strict=True):
                items.append(
                    {"type": "function_call_output", "call_id": one.call_id, "output": result}
                )

    for native in setup.tools:
        offer(native.name, native.description, native.parameters)
    async with openai, AsyncExitStack() as stack:
        for server in setup.servers:
            client = Client(
                server.url
                if isinstance(server, HttpServer)
                else StdioServerParameters(
                    command=server.command, args=server.args, env=server.env
                ),
                read_timeout_seconds=options.tool_timeout_s or options.connect_timeout_s,
            )
            await stack.enter_async_context(client)
            pages = [await client.list_tools()]
            while cursor := pages[-1].next_cursor:
                pages.append(await client.list_tools(cursor=cursor))
            for tool in (tool for page in pages for tool in page.tools):
                offer(tool.name, tool.description, tool.input_schema)
                functions[tool.name] = partial(call_server, client, tool.name)
        yield Agent(chat if llm.api == "chat" else responses)


serve(adapter)
