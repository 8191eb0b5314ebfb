from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import crewai
from crewai.tools import BaseTool, tool
from crewai.types.streaming import CrewStreamingOutput, StreamChunkType
from crewai_tools import MCPServerAdapter
from mcp import StdioServerParameters

from tare import Answer, HttpServer, Run, Server, Setup, SyncAgent, given, serve_sync


def parameters(server: Server) -> StdioServerParameters | dict[str, Any]:
    if isinstance(server, HttpServer):
        return {"url": server.url, "transport": "streamable-http"}
    return StdioServerParameters(command=server.command, args=server.args, env=server.env)


def adapter(setup: Setup) -> Iterator[SyncAgent]:
    llm, options = setup.llm, setup.options
    model = crewai.LLM(
        model=f"openai/{llm.model}",
        base_url=llm.base_url,
        api_key=llm.api_key,
        **given(
            api="responses" if llm.api == "responses" else None,
            timeout=options.request_timeout_s,
            max_retries=options.max_retries,
        ),
    )
    tools: list[BaseTool] = [tool(native.sync_function) for native in setup.tools]

    def answer(run: Run) -> Answer:
        # An agent and its crew hold the state of one conversation, so each run builds its own.
        agent = crewai.Agent(
            role="Assistant",
            goal="Answer the question.",
            backstory="You answer questions with your tools.",
            llm=model,
            tools=tools,
            **given(max_iter=options.max_steps),
        )
        task = crewai.Task(description=run.prompt, expected_output="The answer.", agent=agent)
        output = crewai.Crew(agents=[agent], tasks=[task], stream=llm.stream).kickoff()
        if isinstance(output, CrewStreamingOutput):
            for chunk in output:
                if chunk.chunk_type == StreamChunkType.TEXT:
                    run.on_text(chunk.content)
            output = output.result
        return Answer(output.raw)

    with ExitStack() as stack:
        timeout = given(connect_timeout=options.connect_timeout_s)
        for server in setup.servers:
            tools += stack.enter_context(MCPServerAdapter(parameters(server), **timeout))
        yield SyncAgent(answer)


serve_sync(adapter)
