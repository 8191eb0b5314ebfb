from collections.abc import AsyncIterator

from tare import Agent, Answer, Run, Setup, serve
from tare.plain import PlainLoop


async def adapter(setup: Setup) -> AsyncIterator[Agent]:
    async with PlainLoop(setup) as loop:

        async def answer(run: Run) -> Answer:
            return Answer(await loop.ask(run.prompt, run.on_text))

        yield Agent(answer)


serve(adapter)
