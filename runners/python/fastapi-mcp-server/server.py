"""The tool set as FastAPI routes, which fastapi-mcp turns into tools."""

import os
from datetime import date
from typing import Annotated, Literal

import uvicorn
from fastapi import FastAPI, Path, Query
from fastapi_mcp import FastApiMCP
from pydantic import BaseModel, Field

Status = Literal["open", "in_progress", "done"]
Priority = Literal["low", "medium", "high"]
Resolution = Literal["fixed", "duplicate", "abandoned"]
TaskId = Annotated[int, Path(ge=1, description="The task's id.")]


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


class NewTask(BaseModel):
    title: str = Field(min_length=1, max_length=120, description="A short summary.")
    priority: Priority = Field("medium", description="How urgent it is.")
    due_date: date | None = Field(None, description="The day it is due.")
    labels: list[str] = Field(default_factory=list, max_length=5, description="Labels to attach.")


class Changes(BaseModel):
    title: str | None = Field(None, min_length=1, max_length=120, description="The new title.")
    status: Status | None = Field(None, description="The new status.")
    due_date: date | None = Field(None, description="The new due date.")


class People(BaseModel):
    assignee: Person | None = Field(description="Who works on it; null for nobody.")
    reviewers: list[Person] = Field(
        default_factory=list, max_length=3, description="Who reviews it."
    )


class NewComment(BaseModel):
    text: str = Field(min_length=1, max_length=2000, description="What the comment says.")
    author: Person = Field(description="Who wrote it.")


class Work(BaseModel):
    hours: float = Field(ge=0.25, le=24, description="Hours spent.")
    day: date = Field(description="The day of the work.")
    billable: bool = Field(True, description="Whether the client pays for it.")


class Closing(BaseModel):
    task_ids: list[Annotated[int, Field(ge=1)]] = Field(
        min_length=1, max_length=50, description="The tasks to close."
    )
    resolution: Resolution = Field("fixed", description="Why they are closed.")


app = FastAPI()


@app.get("/tasks/{task_id}", operation_id="get_task")
def get_task(
    task_id: TaskId,
    include_comments: Annotated[
        bool, Query(description="Also return the task's comments.")
    ] = False,
) -> Task:
    """Fetch one task by its id."""
    return TASKS[task_id].model_copy(update={"comments": [] if include_comments else None})


@app.get("/tasks", operation_id="search_tasks")
def search_tasks(
    query: Annotated[str, Query(min_length=1, max_length=200, description="Text to look for.")],
    status: Annotated[Status | None, Query(description="Only tasks in this status.")] = None,
    limit: Annotated[int, Query(ge=1, le=100, description="The most tasks to return.")] = 20,
) -> Matches:
    """Find tasks whose title contains some text."""
    found = [
        task for task in TASKS.values() if query in task.title and status in (None, task.status)
    ]
    return Matches(tasks=found[:limit], limit=limit)


@app.post("/tasks", operation_id="create_task")
def create_task(task: NewTask) -> Task:
    """Create a task and return it."""
    return Task(id=4, **task.model_dump())


@app.patch("/tasks/{task_id}", operation_id="update_task")
def update_task(task_id: TaskId, changes: Changes) -> Task:
    """Change a task. Fields that are null or left out stay as they are."""
    return TASKS[task_id].model_copy(update=changes.model_dump(exclude_none=True))


@app.put("/tasks/{task_id}/people", operation_id="assign_task")
def assign_task(task_id: TaskId, people: People) -> Assignment:
    """Set who works on a task and who reviews it."""
    return Assignment(
        task_id=task_id,
        assignee=people.assignee.name if people.assignee else None,
        reviewers=[person.name for person in people.reviewers],
    )


@app.post("/tasks/{task_id}/comments", operation_id="add_comment")
def add_comment(task_id: TaskId, comment: NewComment) -> Comment:
    """Add a comment to a task."""
    return Comment(task_id=task_id, text=comment.text, author=comment.author.name)


@app.post("/tasks/{task_id}/time", operation_id="log_time")
def log_time(task_id: TaskId, work: Work) -> TimeEntry:
    """Record time spent on a task."""
    return TimeEntry(task_id=task_id, **work.model_dump())


@app.post("/closures", operation_id="close_tasks")
def close_tasks(closing: Closing) -> Closure:
    """Close several tasks at once."""
    return Closure(closed=len(closing.task_ids), resolution=closing.resolution)


FastApiMCP(app).mount_http()

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]))
