from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, cast

from fastmcp import Client
from fastmcp.mcp_config import MCPConfig
from langchain.agents import create_agent
from langchain.agents.middleware import ToolErrorMiddleware
from langchain.mcp import MCPAdapter
from langchain.messages import AIMessage, AIMessageChunk, HumanMessage
from langchain.tools import tool
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from tare import Agent, Answer, Finish, Run, Setup, given, serve

FINISH: dict[str, Finish] = {"stop": "stop", "length": "truncated", "incomplete": "truncated"}


def mcp_adapter(setup: Setup) -> MCPAdapter:
    if setup.config_file:
        config = MCPConfig.from_file(Path(setup.config_file))
    else:
        # Left alone, FastMCP keeps a stdio server and its session alive between connections.
        lifetime = {"keep_alive": False} if setup.variant == "reconnect" else {}
        servers = {server.name: vars(server) | lifetime for server in setup.servers}
        config = MCPConfig.from_dict({"mcpServers": servers})
    options = setup.options
    timeouts = given(init_timeout=options.connect_timeout_s, timeout=options.tool_timeout_s)
    return MCPAdapter(Client(config, **timeouts) if timeouts else config)


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    model = ChatOpenAI(
        model=llm.model,
        base_url=llm.base_url,
        api_key=SecretStr(llm.api_key),
        use_responses_api=llm.api == "responses",
        **given(timeout=options.request_timeout_s, max_retries=options.max_retries),
    )
    tools = [tool(native.function) for native in setup.tools]
    middleware = [ToolErrorMiddleware(lambda e, _: repr(e))] if options.feed_tool_errors else []
    # A model request and its tools are two steps of the graph.
    config = RunnableConfig(recursion_limit=2 * options.max_steps) if options.max_steps else None

    async with AsyncExitStack() as stack:
        if setup.servers or setup.config_file:
            servers = mcp_adapter(setup)
            if setup.variant != "reconnect":
                await stack.enter_async_context(servers)
            tools += await servers.list_tools()
        agent = create_agent(model, tools, middleware=middleware)

        async def answer(run: Run) -> Answer:
            state: Any = {"messages": [HumanMessage(run.prompt)]}
            if llm.stream:
                parts = agent.astream(
                    state, config, stream_mode=["messages", "values"], version="v2"
                )
                async for part in parts:
                    if part["type"] == "values":
                        state = part["data"]
                    elif part["type"] == "messages" and isinstance(part["data"][0], AIMessageChunk):
                        run.on_text(part["data"][0].text)
            else:
                state = await agent.ainvoke(state, config)
            last = cast(AIMessage, state["messages"][-1])
            if last.invalid_tool_calls:
                return Answer(last.text, "error")
            ending = last.response_metadata
            return Answer(last.text, FINISH.get(ending.get("finish_reason", ending.get("status"))))

        yield Agent(answer)


serve(adapter)
