from collections.abc import AsyncIterator

import agents
from agents.mcp import MCPServer, MCPServerManager, MCPServerStdio, MCPServerStreamableHttp
from openai import AsyncOpenAI
from openai.types.responses import ResponseTextDeltaEvent

from tare import Agent, Answer, HttpServer, Run, Server, Setup, given, serve

MODELS = {"chat": agents.OpenAIChatCompletionsModel, "responses": agents.OpenAIResponsesModel}


def mcp_server(server: Server, setup: Setup) -> MCPServer:
    settings = given(
        name=server.name,
        cache_tools_list=setup.variant == "cached",
        client_session_timeout_seconds=setup.options.tool_timeout_s,
        use_structured_content=setup.options.structured_results,
    )
    if isinstance(server, HttpServer):
        return MCPServerStreamableHttp({"url": server.url}, **settings)
    return MCPServerStdio(
        {"command": server.command, "args": server.args, "env": server.env}, **settings
    )


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    limits = given(timeout=options.request_timeout_s, max_retries=options.max_retries)
    client = AsyncOpenAI(base_url=llm.base_url, api_key=llm.api_key, **limits)
    settings = given(max_turns=options.max_steps)
    if options.feed_tool_errors:
        settings["run_config"] = agents.RunConfig(tool_not_found_behavior="return_error_to_model")

    # The docs enter a lone server directly, which raises as `strict` does, and manage several.
    async with MCPServerManager(
        [mcp_server(server, setup) for server in setup.servers],
        strict=len(setup.servers) == 1,
        **given(connect_timeout_seconds=options.connect_timeout_s),
    ) as manager:
        agent = agents.Agent(
            name="Assistant",
            model=MODELS[llm.api](llm.model, client),
            tools=[agents.function_tool(tool.function) for tool in setup.tools],
            mcp_servers=manager.active_servers,
            mcp_config={"include_server_in_tool_names": True} if options.prefix_tool_names else {},
        )

        async def answer(run: Run) -> Answer:
            if not llm.stream:
                return Answer((await agents.Runner.run(agent, run.prompt, **settings)).final_output)
            result = agents.Runner.run_streamed(agent, run.prompt, **settings)
            async for event in result.stream_events():
                if event.type == "raw_response_event" and isinstance(
                    event.data, ResponseTextDeltaEvent
                ):
                    run.on_text(event.data.delta)
            return Answer(result.final_output)

        statuses = {server.name: "connected" for server in manager.active_servers}
        yield Agent(answer, statuses | {server.name: "failed" for server in manager.failed_servers})


serve(adapter)
