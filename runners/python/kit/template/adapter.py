"""The __NAME__ adapter. Replace `PlainLoop` with the framework's documented recipe."""

from collections.abc import AsyncIterator

from tare import Agent, Answer, Run, Setup, serve
from tare.plain import PlainLoop


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    # 1. Build the agent from setup.llm, setup.servers (MCP) and setup.tools (native).
    async with PlainLoop(setup) as agent:

        async def answer(run: Run) -> Answer:
            # 2. One call to the framework, in a fresh conversation.
            return Answer(await agent.ask(run.prompt, run.on_text))

        yield Agent(answer)
    # 3. Shut down here whatever no `async with` covers.


serve(adapter)
