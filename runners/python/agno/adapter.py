"""Agno: one Agent, with an MCPTools toolkit for each server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from agno.agent import Agent as AgnoAgent
from agno.models.openai import OpenAIChat, OpenAIResponses
from agno.run.agent import RunCompletedEvent, RunContentEvent, RunErrorEvent
from agno.run.base import RunStatus
from agno.tools.mcp import MCPTools
from mcp import StdioServerParameters

from tare import Agent, Answer, HttpServer, Options, Run, Server, Setup, given, serve


def toolkit(server: Server, options: Options) -> MCPTools:
    settings = given(
        timeout_seconds=options.tool_timeout_s or options.connect_timeout_s,
        refresh_connection=options.reconnect_servers,
        tool_name_prefix=server.name if options.prefix_tool_names else None,
        protocol_mode="auto" if options.negotiate_era else None,
    )
    if isinstance(server, HttpServer):
        return MCPTools(name=server.name, url=server.url, **settings)
    params = StdioServerParameters(command=server.command, args=server.args, env=server.env)
    return MCPTools(name=server.name, server_params=params, **settings)


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    model_class = OpenAIResponses if llm.api == "responses" else OpenAIChat
    limits = given(timeout=options.request_timeout_s, max_retries=options.max_retries)
    model = model_class(id=llm.model, base_url=llm.base_url, api_key=llm.api_key, **limits)
    toolkits = [toolkit(server, options) for server in setup.servers]
    tools = [*toolkits, *(tool.function for tool in setup.tools)]

    async with AsyncExitStack() as stack:
        for kit in toolkits:
            await kit.connect()
            stack.push_async_callback(kit.close)
        agent = AgnoAgent(model=model, tools=tools)

        async def answer(run: Run) -> Answer:
            output = await agent.arun(run.prompt)
            if output.status == RunStatus.error:
                return Answer("", "error", RuntimeError(output.content))
            finish = "stop" if output.status == RunStatus.completed else None
            return Answer(output.content or "", finish)

        async def stream(run: Run) -> Answer:
            result = Answer("")
            async for event in agent.arun(run.prompt, stream=True, stream_events=True):
                if isinstance(event, RunContentEvent) and event.content:
                    run.on_text(event.content)
                elif isinstance(event, RunCompletedEvent):
                    result = Answer(event.content or "", "stop")
                elif isinstance(event, RunErrorEvent):
                    result = Answer("", "error", RuntimeError(event.content))
            return result

        status = {kit.name: "connected" if kit.initialized else "failed" for kit in toolkits}
        yield Agent(stream if llm.stream else answer, status)


serve(adapter)
