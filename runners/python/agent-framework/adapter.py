"""Microsoft Agent Framework: one Agent, which connects its MCP tools when it is entered."""

from collections.abc import AsyncIterator

from agent_framework import Agent as FrameworkAgent
from agent_framework import MCPStdioTool, MCPStreamableHTTPTool
from agent_framework.openai import OpenAIChatClient, OpenAIChatCompletionClient
from openai import AsyncOpenAI

from tare import Agent, Answer, Finish, HttpServer, Options, Run, Server, Setup, given, serve

FINISH: dict[str | None, Finish] = {
    "stop": "stop",
    "length": "truncated",
    "content_filter": "truncated",
    # A run that ends on this reason never reached a finished answer.
    "tool_calls": "truncated",
}


def mcp_tool(server: Server, options: Options) -> MCPStdioTool | MCPStreamableHTTPTool:
    settings = given(
        request_timeout=options.tool_timeout_s or options.connect_timeout_s,
        tool_name_prefix=server.name if options.prefix_tool_names else None,
    )
    if isinstance(server, HttpServer):
        return MCPStreamableHTTPTool(server.name, server.url, **settings)
    return MCPStdioTool(server.name, server.command, args=server.args, env=server.env, **settings)


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    llm, options = setup.llm, setup.options
    connection = given(base_url=llm.base_url, api_key=llm.api_key)
    if limits := given(timeout=options.request_timeout_s, max_retries=options.max_retries):
        connection = given(async_client=AsyncOpenAI(**connection, **limits))
    client_class = OpenAIChatClient if llm.api == "responses" else OpenAIChatCompletionClient
    client = client_class(model=llm.model, **connection)
    if options.max_steps is not None:
        # One more request, with tools off, follows the last iteration.
        client.function_invocation_configuration["max_iterations"] = options.max_steps - 1
    servers = [mcp_tool(server, options) for server in setup.servers]
    tools = [*servers, *(tool.function for tool in setup.tools)]

    async with FrameworkAgent(client=client, tools=tools) as agent:

        async def answer(run: Run) -> Answer:
            if llm.stream:
                stream = agent.run(run.prompt, stream=True)
                async for update in stream:
                    if update.text:
                        run.on_text(update.text)
                response = await stream.get_final_response()
            else:
                response = await agent.run(run.prompt)
            return Answer(response.text, FINISH.get(response.finish_reason))

        status = {tool.name: "connected" if tool.is_connected else "failed" for tool in servers}
        yield Agent(answer, status)


serve(adapter)
