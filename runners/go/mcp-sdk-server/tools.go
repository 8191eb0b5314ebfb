package main

import (
	"fmt"
	"strings"
)

type task struct {
	ID       taskID   `json:"id"`
	Title    title    `json:"title"`
	Status   status   `json:"status"`
	DueDate  date     `json:"due_date"`
	Comments []string `json:"comments,omitzero"`
}

var tasks = []task{
	{ID: 1, Title: "Write release notes", Status: "open", DueDate: "2030-01-15"},
	{ID: 2, Title: "Fix login timeout", Status: "in_progress", DueDate: "2030-02-01"},
	{ID: 3, Title: "Tag the release", Status: "done", DueDate: "2030-03-10"},
}

func find(id taskID) (task, error) {
	for _, candidate := range tasks {
		if candidate.ID == id {
			return candidate, nil
		}
	}
	return task{}, fmt.Errorf("no task %d", id)
}

type getInput struct {
	TaskID          taskID  `json:"task_id" jsonschema:"The task's id."`
	IncludeComments offFlag `json:"include_comments,omitempty" jsonschema:"Also return the task's comments."`
}

func getTask(in getInput) (any, error) {
	found, err := find(in.TaskID)
	if in.IncludeComments {
		found.Comments = []string{}
	}
	return found, err
}

type searchInput struct {
	Query  query    `json:"query" jsonschema:"Text to look for."`
	Status *status  `json:"status,omitempty" jsonschema:"Only tasks in this status."`
	Limit  pageSize `json:"limit,omitempty" jsonschema:"The most tasks to return."`
}

func searchTasks(in searchInput) (any, error) {
	found := []task{}
	for _, candidate := range tasks {
		inStatus := in.Status == nil || *in.Status == candidate.Status
		if inStatus && strings.Contains(string(candidate.Title), string(in.Query)) && len(found) < int(in.Limit) {
			found = append(found, candidate)
		}
	}
	return map[string]any{"tasks": found, "limit": in.Limit}, nil
}

type createInput struct {
	Title    title    `json:"title" jsonschema:"A short summary."`
	Priority priority `json:"priority,omitempty" jsonschema:"How urgent it is."`
	DueDate  *date    `json:"due_date,omitempty" jsonschema:"The day it is due."`
	Labels   labels   `json:"labels,omitempty" jsonschema:"Labels to attach."`
}

func createTask(in createInput) (any, error) {
	return map[string]any{
		"id":       4,
		"title":    in.Title,
		"priority": in.Priority,
		"due_date": in.DueDate,
		"labels":   append(labels{}, in.Labels...),
	}, nil
}

type updateInput struct {
	TaskID  taskID  `json:"task_id" jsonschema:"The task's id."`
	Title   *title  `json:"title,omitempty" jsonschema:"The new title."`
	Status  *status `json:"status,omitempty" jsonschema:"The new status."`
	DueDate *date   `json:"due_date,omitempty" jsonschema:"The new due date."`
}

func updateTask(in updateInput) (any, error) {
	found, err := find(in.TaskID)
	if in.Title != nil {
		found.Title = *in.Title
	}
	if in.Status != nil {
		found.Status = *in.Status
	}
	if in.DueDate != nil {
		found.DueDate = *in.DueDate
	}
	return found, err
}

type assignInput struct {
	TaskID    taskID    `json:"task_id" jsonschema:"The task's id."`
	Assignee  *person   `json:"assignee" jsonschema:"Who works on it; null for nobody."`
	Reviewers reviewers `json:"reviewers,omitempty" jsonschema:"Who reviews it."`
}

func assignTask(in assignInput) (any, error) {
	var assignee *fullName
	if in.Assignee != nil {
		assignee = &in.Assignee.Name
	}
	names := []fullName{}
	for _, reviewer := range in.Reviewers {
		names = append(names, reviewer.Name)
	}
	return map[string]any{"task_id": in.TaskID, "assignee": assignee, "reviewers": names}, nil
}

type commentInput struct {
	TaskID taskID  `json:"task_id" jsonschema:"The task's id."`
	Text   comment `json:"text" jsonschema:"What the comment says."`
	Author person  `json:"author" jsonschema:"Who wrote it."`
}

func addComment(in commentInput) (any, error) {
	return map[string]any{"task_id": in.TaskID, "text": in.Text, "author": in.Author.Name}, nil
}

type timeInput struct {
	TaskID   taskID `json:"task_id" jsonschema:"The task's id."`
	Hours    hours  `json:"hours" jsonschema:"Hours spent."`
	Day      date   `json:"day" jsonschema:"The day of the work."`
	Billable onFlag `json:"billable,omitempty" jsonschema:"Whether the client pays for it."`
}

func logTime(in timeInput) (any, error) {
	return map[string]any{"task_id": in.TaskID, "hours": in.Hours, "day": in.Day, "billable": in.Billable}, nil
}

type closeInput struct {
	TaskIDs    taskIDs    `json:"task_ids" jsonschema:"The tasks to close."`
	Resolution resolution `json:"resolution,omitempty" jsonschema:"Why they are closed."`
}

func closeTasks(in closeInput) (any, error) {
	return map[string]any{"closed": len(in.TaskIDs), "resolution": in.Resolution}, nil
}
