package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
)

type task struct {
	ID       int      `json:"id"`
	Title    string   `json:"title"`
	Status   string   `json:"status"`
	DueDate  string   `json:"due_date"`
	Comments []string `json:"comments,omitzero"`
}

type person struct {
	Name string `json:"name"`
}

var tasks = []task{
	{ID: 1, Title: "Write release notes", Status: "open", DueDate: "2030-01-15"},
	{ID: 2, Title: "Fix login timeout", Status: "in_progress", DueDate: "2030-02-01"},
	{ID: 3, Title: "Tag the release", Status: "done", DueDate: "2030-03-10"},
}

func find(id int) (task, error) {
	for _, candidate := range tasks {
		if candidate.ID == id {
			return candidate, nil
		}
	}
	return task{}, fmt.Errorf("no task %d", id)
}

type getArgs struct {
	TaskID          int  `json:"task_id"`
	IncludeComments bool `json:"include_comments"`
}

func getTask(_ context.Context, _ mcp.CallToolRequest, args getArgs) (task, error) {
	found, err := find(args.TaskID)
	if args.IncludeComments {
		found.Comments = []string{}
	}
	return found, err
}

type searchArgs struct {
	Query  string `json:"query"`
	Status string `json:"status"`
}

func searchTasks(_ context.Context, request mcp.CallToolRequest, args searchArgs) (map[string]any, error) {
	limit := request.GetInt("limit", 20)
	found := []task{}
	for _, candidate := range tasks {
		inStatus := args.Status == "" || args.Status == candidate.Status
		if inStatus && strings.Contains(candidate.Title, args.Query) && len(found) < limit {
			found = append(found, candidate)
		}
	}
	return map[string]any{"tasks": found, "limit": limit}, nil
}

type createArgs struct {
	Title   string   `json:"title"`
	DueDate *string  `json:"due_date"`
	Labels  []string `json:"labels"`
}

func createTask(_ context.Context, request mcp.CallToolRequest, args createArgs) (map[string]any, error) {
	return map[string]any{
		"id":       4,
		"title":    args.Title,
		"priority": request.GetString("priority", "medium"),
		"due_date": args.DueDate,
		"labels":   append([]string{}, args.Labels...),
	}, nil
}

type updateArgs struct {
	TaskID  int    `json:"task_id"`
	Title   string `json:"title"`
	Status  string `json:"status"`
	DueDate string `json:"due_date"`
}

func updateTask(_ context.Context, _ mcp.CallToolRequest, args updateArgs) (task, error) {
	found, err := find(args.TaskID)
	found.Title = cmp.Or(args.Title, found.Title)
	found.Status = cmp.Or(args.Status, found.Status)
	found.DueDate = cmp.Or(args.DueDate, found.DueDate)
	return found, err
}

type assignArgs struct {
	TaskID    int      `json:"task_id"`
	Assignee  *person  `json:"assignee"`
	Reviewers []person `json:"reviewers"`
}

func assignTask(_ context.Context, _ mcp.CallToolRequest, args assignArgs) (map[string]any, error) {
	var assignee *string
	if args.Assignee != nil {
		assignee = &args.Assignee.Name
	}
	names := []string{}
	for _, reviewer := range args.Reviewers {
		names = append(names, reviewer.Name)
	}
	return map[string]any{"task_id": args.TaskID, "assignee": assignee, "reviewers": names}, nil
}

type commentArgs struct {
	TaskID int    `json:"task_id"`
	Text   string `json:"text"`
	Author person `json:"author"`
}

func addComment(_ context.Context, _ mcp.CallToolRequest, args commentArgs) (map[string]any, error) {
	return map[string]any{"task_id": args.TaskID, "text": args.Text, "author": args.Author.Name}, nil
}

type timeArgs struct {
	TaskID int     `json:"task_id"`
	Hours  float64 `json:"hours"`
	Day    string  `json:"day"`
}

func logTime(_ context.Context, request mcp.CallToolRequest, args timeArgs) (map[string]any, error) {
	billable := request.GetBool("billable", true)
	return map[string]any{"task_id": args.TaskID, "hours": args.Hours, "day": args.Day, "billable": billable}, nil
}

type closeArgs struct {
	TaskIDs []int `json:"task_ids"`
}

func closeTasks(_ context.Context, request mcp.CallToolRequest, args closeArgs) (map[string]any, error) {
	return map[string]any{"closed": len(args.TaskIDs), "resolution": request.GetString("resolution", "fixed")}, nil
}
