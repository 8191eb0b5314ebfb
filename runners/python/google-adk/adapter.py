import os
from collections.abc import AsyncIterator

from google.adk.agents import LlmAgent
from google.adk.agents.run_config import RunConfig, StreamingMode
from google.adk.apps import App
from google.adk.integrations.openai import OpenAILlm, OpenAIResponsesLlm
from google.adk.plugins import ReflectAndRetryToolPlugin
from google.adk.runners import InMemoryRunner
from google.adk.tools.mcp_tool import (
    McpToolset,
    StdioConnectionParams,
    StreamableHTTPConnectionParams,
)
from google.genai import types
from mcp import StdioServerParameters
from openai import AsyncOpenAI

from tare import Agent, Answer, Finish, HttpServer, Run, Server, Setup, given, serve

MODELS = {"chat": OpenAILlm, "responses": OpenAIResponsesLlm}
FINISH: dict[str | None, Finish] = {"STOP": "stop", "MAX_TOKENS": "truncated"}


def toolset(server: Server, setup: Setup) -> McpToolset:
    connect_s, tool_s = setup.options.connect_timeout_s, setup.options.tool_timeout_s
    connection: StdioConnectionParams | StreamableHTTPConnectionParams
    if isinstance(server, HttpServer):
        timeouts = given(timeout=connect_s, sse_read_timeout=tool_s)
        connection = StreamableHTTPConnectionParams(url=server.url, **timeouts)
    else:
        process = StdioServerParameters(command=server.command, args=server.args, env=server.env)
        connection = StdioConnectionParams(
            server_params=process, **given(timeout=tool_s or connect_s)
        )
    return McpToolset(
        connection_params=connection,
        tool_name_prefix=server.name if setup.options.prefix_tool_names else None,
        tool_list_cache_ttl_seconds=3600 if setup.variant == "cached" else None,
    )


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    if options.negotiate_era:
        os.environ["ADK_ENABLE_MCP_MODERN_PROTOCOL"] = "1"
    limits = given(timeout=options.request_timeout_s, max_retries=options.max_retries)
    client = AsyncOpenAI(base_url=llm.base_url, api_key=llm.api_key, **limits)
    agent = LlmAgent(
        name="assistant",
        model=MODELS[llm.api](model=llm.model, client=client),
        tools=[*(t.function for t in setup.tools), *(toolset(s, setup) for s in setup.servers)],
    )
    app = App(
        name="tare",
        root_agent=agent,
        plugins=[ReflectAndRetryToolPlugin()] if options.feed_tool_errors else [],
    )
    mode = StreamingMode.SSE if llm.stream else StreamingMode.NONE
    config = RunConfig(streaming_mode=mode, **given(max_llm_calls=options.max_steps))

    async with InMemoryRunner(app=app) as runner:

        async def answer(run: Run) -> Answer:
            session = await runner.session_service.create_session(app_name="tare", user_id="user")
            message = types.Content(role="user", parts=[types.Part(text=run.prompt)])
            final = Answer("")
            async for event in runner.run_async(
                user_id="user", session_id=session.id, new_message=message, run_config=config
            ):
                parts = event.content.parts if event.content else None
                text = "".join(part.text or "" for part in parts or [])
                if event.partial:
                    run.on_text(text)
                elif event.error_code:
                    final = Answer(
                        text, "error", RuntimeError(f"{event.error_code}: {event.error_message}")
                    )
                elif event.is_final_response():
                    final = Answer(text, FINISH.get(event.finish_reason))
            await runner.session_service.delete_session(
                app_name="tare", user_id="user", session_id=session.id
            )
            return final

        yield Agent(answer)


serve(adapter)
