"""What an adapter imports."""

from tare.interface import (
    Agent,
    Answer,
    Finish,
    HttpServer,
    Llm,
    Options,
    Run,
    Server,
    Setup,
    StdioServer,
    SyncAgent,
    Tool,
    given,
)
from tare.serving import serve, serve_sync

__all__ = [
    "Agent",
    "Answer",
    "Finish",
    "HttpServer",
    "Llm",
    "Options",
    "Run",
    "Server",
    "Setup",
    "StdioServer",
    "SyncAgent",
    "Tool",
    "given",
    "serve",
    "serve_sync",
]
