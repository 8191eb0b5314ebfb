using System.ComponentModel;
using System.ComponentModel.DataAnnotations;
using ModelContextProtocol;
using ModelContextProtocol.Server;

namespace Tasks;

// The SDK puts a method's name in snake case, and takes a parameter's name as it is.
[McpServerToolType]
internal static class Tools
{
    private const string TaskId = "The task's id.";

    private static readonly Item[] Items =
    [
        new(1, "Write release notes", Status.Open, new(2030, 1, 15)),
        new(2, "Fix login timeout", Status.InProgress, new(2030, 2, 1)),
        new(3, "Tag the release", Status.Done, new(2030, 3, 10)),
    ];

    private static Item Find(int id) =>
        Array.Find(Items, item => item.Id == id) ?? throw new McpException($"no task {id}");

    [McpServerTool, Description("Fetch one task by its id.")]
    public static Item GetTask(
        [Description(TaskId), Range(1, int.MaxValue)] int task_id,
        [Description("Also return the task's comments.")] bool include_comments = false) =>
        Find(task_id) with { Comments = include_comments ? [] : null };

    [McpServerTool, Description("Find tasks whose title contains some text.")]
    public static object SearchTasks(
        [Description("Text to look for."), Length(1, 200)] string query,
        [Description("Only tasks in this status.")] Status? status = null,
        [Description("The most tasks to return."), Range(1, 100)] int limit = 20)
    {
        IEnumerable<Item> found = Items.Where(item =>
            item.Title.Contains(query, StringComparison.Ordinal) && (status is null || item.Status == status));
        return new { tasks = found.Take(limit).ToArray(), limit };
    }

    [McpServerTool, Description("Create a task and return it.")]
    public static object CreateTask(
        [Description("A short summary."), Length(1, 120)] string title,
        [Description("How urgent it is.")] Priority priority = Priority.Medium,
        [Description("The day it is due.")] DateOnly? due_date = null,
        [Description("Labels to attach."), MaxLength(5)] string[]? labels = null) =>
        new { id = 4, title, priority, due_date, labels = labels ?? [] };

    [McpServerTool, Description("Change a task. Fields that are null or left out stay as they are.")]
    public static Item UpdateTask(
        [Description(TaskId), Range(1, int.MaxValue)] int task_id,
        [Description("The new title."), Length(1, 120)] string? title = null,
        [Description("The new status.")] Status? status = null,
        [Description("The new due date.")] DateOnly? due_date = null)
    {
        Item item = Find(task_id);
        return new(item.Id, title ?? item.Title, status ?? item.Status, due_date ?? item.DueDate);
    }

    [McpServerTool, Description("Set who works on a task and who reviews it.")]
    public static object AssignTask(
        [Description(TaskId), Range(1, int.MaxValue)] int task_id,
        [Description("Who works on it; null for nobody.")] Person? assignee,
        [Description("Who reviews it."), MaxLength(3)] Person[]? reviewers = null) =>
        new { task_id, assignee = assignee?.Name, reviewers = (reviewers ?? []).Select(one => one.Name).ToArray() };

    [McpServerTool, Description("Add a comment to a task.")]
    public static object AddComment(
        [Description(TaskId), Range(1, int.MaxValue)] int task_id,
        [Description("What the comment says."), Length(1, 2000)] string text,
        [Description("Who wrote it.")] Person author) =>
        new { task_id, text, author = author.Name };

    [McpServerTool, Description("Record time spent on a task.")]
    public static object LogTime(
        [Description(TaskId), Range(1, int.MaxValue)] int task_id,
        [Description("Hours spent."), Range(0.25, 24)] double hours,
        [Description("The day of the work.")] DateOnly day,
        [Description("Whether the client pays for it.")] bool billable = true) =>
        new { task_id, hours, day, billable };

    [McpServerTool, Description("Close several tasks at once.")]
    public static object CloseTasks(
        [Description("The tasks to close."), Length(1, 50)] int[] task_ids,
        [Description("Why they are closed.")] Resolution resolution = Resolution.Fixed) =>
        new { closed = task_ids.Length, resolution };
}
