from collections.abc import AsyncIterator

import pydantic_ai as ai
from fastmcp.client.transports import StdioTransport
from pydantic_ai.capabilities import Hooks
from pydantic_ai.mcp import MCPToolset, load_mcp_toolsets
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider

from tare import Agent, Answer, Finish, HttpServer, Options, Run, Server, Setup, given, serve

MODELS = {"chat": OpenAIChatModel, "responses": OpenAIResponsesModel}
FINISH: dict[str | None, Finish] = {"stop": "stop", "length": "truncated", "error": "error"}


def toolset(server: Server, options: Options) -> ai.AbstractToolset[None]:
    tools = MCPToolset[None](
        server.url
        if isinstance(server, HttpServer)
        else StdioTransport(server.command, server.args, server.env),
        id=server.name,
        **given(init_timeout=options.connect_timeout_s, read_timeout=options.tool_timeout_s),
    )
    return tools.prefixed(server.name) if options.prefix_tool_names else tools


def tell_model(*_: object, error: Exception, **__: object) -> None:
    raise ai.ModelRetry(str(error))


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    provider = OpenAIProvider(base_url=llm.base_url, api_key=llm.api_key)
    if options.max_retries is not None:
        client = provider.client.with_options(max_retries=options.max_retries)
        provider = OpenAIProvider(openai_client=client)
    toolsets = [toolset(server, options) for server in setup.servers]
    agent = ai.Agent(
        MODELS[llm.api](llm.model, provider=provider),
        tools=[tool.function for tool in setup.tools],
        toolsets=load_mcp_toolsets(setup.config_file) if setup.config_file else toolsets,
        capabilities=[Hooks(tool_execute_error=tell_model)] if options.feed_tool_errors else None,
        model_settings=ai.ModelSettings(**given(timeout=options.request_timeout_s)),
    )
    limits = ai.UsageLimits(**given(request_limit=options.max_steps))

    async def stream(run: Run) -> ai.AgentRunResult[str]:
        async with agent.run_stream_events(run.prompt, usage_limits=limits) as events:
            async for event in events:
                match event:
                    case ai.PartStartEvent(part=ai.TextPart(content=text)):
                        run.on_text(text)
                    case ai.PartDeltaEvent(delta=ai.TextPartDelta(content_delta=text)):
                        run.on_text(text)
                    case ai.AgentRunResultEvent():
                        result = event.result
        return result

    async def answer(run: Run) -> Answer:
        result = await (stream(run) if llm.stream else agent.run(run.prompt, usage_limits=limits))
        if result.response.state == "incomplete":
            return Answer(result.output, "truncated")
        return Answer(result.output, FINISH.get(result.response.finish_reason))

    async with agent:
        yield Agent(answer)


serve(adapter)
