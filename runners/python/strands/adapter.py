"""Strands Agents: MCP clients connect once; an Agent holds its history, so each prompt gets one."""

from collections.abc import AsyncIterator
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from mcp import StdioServerParameters, stdio_client
from openai import AsyncOpenAI
from strands import Agent as StrandsAgent
from strands import tool
from strands.models.openai import OpenAIModel
from strands.models.openai_responses import OpenAIResponsesModel
from strands.tools.mcp import MCPAgentTool, MCPClient

from tare import Agent, Answer, Finish, HttpServer, Options, Run, Server, Setup, given, serve

FINISH: dict[str, Finish] = {"end_turn": "stop", "limit_turns": "step-limit"}


def mcp_client(server: Server, options: Options) -> MCPClient:
    settings = given(
        application_name=server.name,
        continue_on_error=options.isolate_servers,
        prefix=server.name if options.prefix_tool_names else None,
    )
    if isinstance(server, HttpServer):
        return MCPClient(url=server.url, **settings)
    params = StdioServerParameters(command=server.command, args=server.args, env=server.env)
    return MCPClient(lambda: stdio_client(params), **settings)  # ty: ignore[invalid-argument-type]


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    client_args = given(timeout=options.request_timeout_s, max_retries=options.max_retries)
    client_args |= {"base_url": llm.base_url, "api_key": llm.api_key}
    model = OpenAIModel(client_args=client_args, model_id=llm.model, stream=llm.stream)
    if setup.variant == "cached":
        model = OpenAIModel(AsyncOpenAI(**client_args), model_id=llm.model, stream=llm.stream)
    if llm.api == "responses":
        model = OpenAIResponsesModel(client_args=client_args, model_id=llm.model)
    # The agent's own retries multiply the client's, so an exact count needs them off.
    retries: dict[str, Any] = {} if options.max_retries is None else {"retry_strategy": None}
    limits: Any = None if options.max_steps is None else {"turns": options.max_steps}
    clients = [mcp_client(server, options) for server in setup.servers]
    if setup.config_file:
        isolate = given(continue_on_error=options.isolate_servers)
        clients = MCPClient.load_servers(setup.config_file, **isolate)

    with ExitStack() as stack:
        tools: list[Any] = [tool(native.function) for native in setup.tools]
        for client in clients:
            tools += await client.load_tools()
            stack.push(client)
        for each in tools:
            if options.tool_timeout_s and isinstance(each, MCPAgentTool):
                each.timeout = timedelta(seconds=options.tool_timeout_s)

        async def answer(run: Run) -> Answer:
            agent = StrandsAgent(model=model, tools=tools, callback_handler=None, **retries)
            async for event in agent.stream_async(run.prompt, limits=limits):
                if llm.stream and "data" in event:
                    run.on_text(event["data"])
            result = event["result"]
            text = "".join(block.get("text", "") for block in result.message["content"])
            return Answer(text, FINISH.get(result.stop_reason, "truncated"))

        failed = {str(client.client_name): client.connection_failed for client in clients}
        yield Agent(answer, {name: "failed" if failed[name] else "connected" for name in failed})


serve(adapter)
