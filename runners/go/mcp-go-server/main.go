// The task tracker on mcp-go, with the builder API, since its struct tags cannot state bounds.
package main

import (
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	s := server.NewMCPServer("tasks", "1.0.0",
		server.WithToolCapabilities(false),
		server.WithInputSchemaValidation(),
	)
	taskID := mcp.WithInteger("task_id", mcp.Required(), mcp.Description("The task's id."), mcp.Min(1))
	statuses := mcp.Enum("open", "in_progress", "done")

	s.AddTool(mcp.NewTool("get_task",
		mcp.WithDescription("Fetch one task by its id."),
		taskID,
		mcp.WithBoolean("include_comments",
			mcp.Description("Also return the task's comments."), mcp.DefaultBool(false)),
	), mcp.NewStructuredToolHandler(getTask))

	s.AddTool(mcp.NewTool("search_tasks",
		mcp.WithDescription("Find tasks whose title contains some text."),
		mcp.WithString("query",
			mcp.Required(), mcp.Description("Text to look for."), mcp.MinLength(1), mcp.MaxLength(200)),
		mcp.WithString("status", mcp.Description("Only tasks in this status."), statuses, nullable),
		mcp.WithInteger("limit",
			mcp.Description("The most tasks to return."), mcp.Min(1), mcp.Max(100), mcp.DefaultNumber(20)),
	), mcp.NewStructuredToolHandler(searchTasks))

	s.AddTool(mcp.NewTool("create_task",
		mcp.WithDescription("Create a task and return it."),
		mcp.WithString("title",
			mcp.Required(), mcp.Description("A short summary."), mcp.MinLength(1), mcp.MaxLength(120)),
		mcp.WithString("priority",
			mcp.Description("How urgent it is."), mcp.Enum("low", "medium", "high"), mcp.DefaultString("medium")),
		mcp.WithString("due_date", mcp.Description("The day it is due."), date, nullable),
		mcp.WithArray("labels", mcp.Description("Labels to attach."), mcp.WithStringItems(), mcp.MaxItems(5)),
	), mcp.NewStructuredToolHandler(createTask))

	s.AddTool(mcp.NewTool("update_task",
		mcp.WithDescription("Change a task. Fields that are null or left out stay as they are."),
		taskID,
		mcp.WithString("title", mcp.Description("The new title."), mcp.MinLength(1), mcp.MaxLength(120), nullable),
		mcp.WithString("status", mcp.Description("The new status."), statuses, nullable),
		mcp.WithString("due_date", mcp.Description("The new due date."), date, nullable),
	), mcp.NewStructuredToolHandler(updateTask))

	s.AddTool(mcp.NewTool("assign_task",
		mcp.WithDescription("Set who works on a task and who reviews it."),
		taskID,
		withPerson("assignee", mcp.Required(), mcp.Description("Who works on it; null for nobody."), nullable),
		mcp.WithArray("reviewers", mcp.Description("Who reviews it."), mcp.Items(personSchema), mcp.MaxItems(3)),
	), mcp.NewStructuredToolHandler(assignTask))

	s.AddTool(mcp.NewTool("add_comment",
		mcp.WithDescription("Add a comment to a task."),
		taskID,
		mcp.WithString("text",
			mcp.Required(), mcp.Description("What the comment says."), mcp.MinLength(1), mcp.MaxLength(2000)),
		withPerson("author", mcp.Required(), mcp.Description("Who wrote it.")),
	), mcp.NewStructuredToolHandler(addComment))

	s.AddTool(mcp.NewTool("log_time",
		mcp.WithDescription("Record time spent on a task."),
		taskID,
		mcp.WithNumber("hours", mcp.Required(), mcp.Description("Hours spent."), mcp.Min(0.25), mcp.Max(24)),
		mcp.WithString("day", mcp.Required(), mcp.Description("The day of the work."), date),
		mcp.WithBoolean("billable", mcp.Description("Whether the client pays for it."), mcp.DefaultBool(true)),
	), mcp.NewStructuredToolHandler(logTime))

	s.AddTool(mcp.NewTool("close_tasks",
		mcp.WithDescription("Close several tasks at once."),
		mcp.WithArray("task_ids",
			mcp.Required(), mcp.Description("The tasks to close."),
			mcp.WithIntegerItems(mcp.Min(1)), mcp.MinItems(1), mcp.MaxItems(50)),
		mcp.WithString("resolution",
			mcp.Description("Why they are closed."),
			mcp.Enum("fixed", "duplicate", "abandoned"), mcp.DefaultString("fixed")),
	), mcp.NewStructuredToolHandler(closeTasks))

	if err := server.ServeStdio(s); err != nil {
		log.Fatal(err)
	}
}
