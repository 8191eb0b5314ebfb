"""The tool set on the official Python SDK."""

import os
from datetime import date
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.types import Tool
from pydantic import BaseModel, Field

Status = Literal["open", "in_progress", "done"]
Priority = Literal["low", "medium", "high"]
Resolution = Literal["fixed", "duplicate", "abandoned"]
TaskId = Annotated[int, Field(ge=1, description="The task's id.")]


class Person(BaseModel):
    name: Annotated[str, Field(min_length=1, description="Full name.")]
    team: Annotated[str | None, Field(description="Team, if known.")] = None


class Task(BaseModel):
    id: int
    title: str
    status: Status = "open"
    priority: Priority = "medium"
    due_date: date | None = None
    labels: list[str] = []
    comments: list[str] | None = None


class Matches(BaseModel):
    tasks: list[Task]
    limit: int


class Assignment(BaseModel):
    task_id: int
    assignee: str | None
    reviewers: list[str]


class Comment(BaseModel):
    task_id: int
    text: str
    author: str


class TimeEntry(BaseModel):
    task_id: int
    hours: float
    day: date
    billable: bool


class Closure(BaseModel):
    closed: int
    resolution: Resolution


TASKS = {
    1: Task(id=1, title="Write release notes", status="open", due_date=date(2030, 1, 15)),
    2: Task(id=2, title="Fix login timeout", status="in_progress", due_date=date(2030, 2, 1)),
    3: Task(id=3, title="Tag the release", status="done", due_date=date(2030, 3, 10)),
}


def untitled(node: Any) -> Any:
    """A property that is named `title` holds a schema, not a string, and so stays."""
    if isinstance(node, list):
        return [untitled(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        key: untitled(value)
        for key, value in node.items()
        if not (key == "title" and isinstance(value, str))
    }


class TrimmedServer(MCPServer):
    async def list_tools(self) -> list[Tool]:
        return [
            tool.model_copy(update={"input_schema": untitled(tool.input_schema)})
            for tool in await super().list_tools()
        ]


mcp = TrimmedServer("tasks") if os.environ.get("TARE_VARIANT") == "trimmed" else MCPServer("tasks")


@mcp.tool()
def get_task(
    task_id: TaskId,
    include_comments: Annotated[
        bool, Field(description="Also return the task's comments.")
    ] = False,
) -> Task:
    """Fetch one task by its id."""
    return TASKS[task_id].model_copy(update={"comments": [] if include_comments else None})


@mcp.tool()
def search_tasks(
    query: Annotated[str, Field(min_length=1, max_length=200, description="Text to look for.")],
    status: Annotated[Status | None, Field(description="Only tasks in this status.")] = None,
    limit: Annotated[int, Field(ge=1, le=100, description="The most tasks to return.")] = 20,
) -> Matches:
    """Find tasks whose title contains some text."""
    found = [
        task for task in TASKS.values() if query in task.title and status in (None, task.status)
    ]
    return Matches(tasks=found[:limit], limit=limit)


@mcp.tool()
def create_task(
    *,
    title: Annotated[str, Field(min_length=1, max_length=120, description="A short summary.")],
    priority: Annotated[Priority, Field(description="How urgent it is.")] = "medium",
    due_date: Annotated[date | None, Field(description="The day it is due.")] = None,
    labels: Annotated[
        list[str], Field(default_factory=list, max_length=5, description="Labels to attach.")
    ],
) -> Task:
    """Create a task and return it."""
    return Task(id=4, title=title, priority=priority, due_date=due_date, labels=labels)


@mcp.tool()
def update_task(
    task_id: TaskId,
    title: Annotated[
        str | None, Field(min_length=1, max_length=120, description="The new title.")
    ] = None,
    status: Annotated[Status | None, Field(description="The new status.")] = None,
    due_date: Annotated[date | None, Field(description="The new due date.")] = None,
) -> Task:
    """Change a task. Fields that are null or left out stay as they are."""
    changes = {"title": title, "status": status, "due_date": due_date}
    given = {name: value for name, value in changes.items() if value is not None}
    return TASKS[task_id].model_copy(update=given)


@mcp.tool()
def assign_task(
    task_id: TaskId,
    assignee: Annotated[Person | None, Field(description="Who works on it; null for nobody.")],
    reviewers: Annotated[
        list[Person], Field(default_factory=list, max_length=3, description="Who reviews it.")
    ],
) -> Assignment:
    """Set who works on a task and who reviews it."""
    return Assignment(
        task_id=task_id,
        assignee=assignee.name if assignee else None,
        reviewers=[person.name for person in reviewers],
    )


@mcp.tool()
def add_comment(
    task_id: TaskId,
    text: Annotated[
        str, Field(min_length=1, max_length=2000, description="What the comment says.")
    ],
    author: Annotated[Person, Field(description="Who wrote it.")],
) -> Comment:
    """Add a comment to a task."""
    return Comment(task_id=task_id, text=text, author=author.name)


@mcp.tool()
def log_time(
    task_id: TaskId,
    hours: Annotated[float, Field(ge=0.25, le=24, description="Hours spent.")],
    day: Annotated[date, Field(description="The day of the work.")],
    billable: Annotated[bool, Field(description="Whether the client pays for it.")] = True,
) -> TimeEntry:
    """Record time spent on a task."""
    return TimeEntry(task_id=task_id, hours=hours, day=day, billable=billable)


@mcp.tool()
def close_tasks(
    task_ids: Annotated[
        list[Annotated[int, Field(ge=1)]],
        Field(min_length=1, max_length=50, description="The tasks to close."),
    ],
    resolution: Annotated[Resolution, Field(description="Why they are closed.")] = "fixed",
) -> Closure:
    """Close several tasks at once."""
    return Closure(closed=len(task_ids), resolution=resolution)


if __name__ == "__main__":
    mcp.run()
