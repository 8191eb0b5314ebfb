import { FastMCP } from "fastmcp";
import { z } from "zod";

const TASKS = [
  { id: 1, title: "Write release notes", status: "open", due_date: "2030-01-15" },
  { id: 2, title: "Fix login timeout", status: "in_progress", due_date: "2030-02-01" },
  { id: 3, title: "Tag the release", status: "done", due_date: "2030-03-10" },
];

const TaskId = z.number().int().min(1).describe("The task's id.");
const Title = z.string().min(1).max(120);
const Status = z.enum(["open", "in_progress", "done"]);
const Person = z.object({
  name: z.string().min(1).describe("Full name."),
  team: z.string().nullish().describe("Team, if known."),
});

function findTask(id: number): (typeof TASKS)[number] {
  const task = TASKS.find((candidate) => candidate.id === id);
  if (!task) throw new Error(`no task ${id}`);
  return task;
}

const server = new FastMCP({ name: "tasks", version: "1.0.0" });

server.addTool({
  name: "get_task",
  description: "Fetch one task by its id.",
  parameters: z.object({
    task_id: TaskId,
    include_comments: z.boolean().default(false).describe("Also return the task's comments."),
  }),
  execute: async ({ task_id, include_comments }) =>
    JSON.stringify({ ...findTask(task_id), comments: include_comments ? [] : undefined }),
});

server.addTool({
  name: "search_tasks",
  description: "Find tasks whose title contains some text.",
  parameters: z.object({
    query: z.string().min(1).max(200).describe("Text to look for."),
    status: Status.nullish().describe("Only tasks in this status."),
    limit: z.number().int().min(1).max(100).default(20).describe("The most tasks to return."),
  }),
  execute: async ({ query, status, limit }) => {
    const found = TASKS.filter(
      (task) => task.title.includes(query) && (!status || task.status === status),
    );
    return JSON.stringify({ tasks: found.slice(0, limit), limit });
  },
});

server.addTool({
  name: "create_task",
  description: "Create a task and return it.",
  parameters: z.object({
    title: Title.describe("A short summary."),
    priority: z.enum(["low", "medium", "high"]).default("medium").describe("How urgent it is."),
    due_date: z.iso.date().nullish().describe("The day it is due."),
    labels: z.array(z.string()).max(5).optional().describe("Labels to attach."),
  }),
  execute: async ({ title, priority, due_date = null, labels = [] }) =>
    JSON.stringify({ id: 4, title, priority, due_date, labels }),
});

server.addTool({
  name: "update_task",
  description: "Change a task. Fields that are null or left out stay as they are.",
  parameters: z.object({
    task_id: TaskId,
    title: Title.nullish().describe("The new title."),
    status: Status.nullish().describe("The new status."),
    due_date: z.iso.date().nullish().describe("The new due date."),
  }),
  execute: async ({ task_id, title, status, due_date }) => {
    const task = findTask(task_id);
    return JSON.stringify({
      id: task.id,
      title: title ?? task.title,
      status: status ?? task.status,
      due_date: due_date ?? task.due_date,
    });
  },
});

server.addTool({
  name: "assign_task",
  description: "Set who works on a task and who reviews it.",
  parameters: z.object({
    task_id: TaskId,
    assignee: Person.nullable().describe("Who works on it; null for nobody."),
    reviewers: z.array(Person).max(3).optional().describe("Who reviews it."),
  }),
  execute: async ({ task_id, assignee, reviewers = [] }) =>
    JSON.stringify({
      task_id,
      assignee: assignee?.name ?? null,
      reviewers: reviewers.map(({ name }) => name),
    }),
});

server.addTool({
  name: "add_comment",
  description: "Add a comment to a task.",
  parameters: z.object({
    task_id: TaskId,
    text: z.string().min(1).max(2000).describe("What the comment says."),
    author: Person.describe("Who wrote it."),
  }),
  execute: async ({ task_id, text, author }) =>
    JSON.stringify({ task_id, text, author: author.name }),
});

server.addTool({
  name: "log_time",
  description: "Record time spent on a task.",
  parameters: z.object({
    task_id: TaskId,
    hours: z.number().min(0.25).max(24).describe("Hours spent."),
    day: z.iso.date().describe("The day of the work."),
    billable: z.boolean().default(true).describe("Whether the client pays for it."),
  }),
  execute: async (entry) => JSON.stringify(entry),
});

server.addTool({
  name: "close_tasks",
  description: "Close several tasks at once.",
  parameters: z.object({
    task_ids: z.array(z.number().int().min(1)).min(1).max(50).describe("The tasks to close."),
    resolution: z
      .enum(["fixed", "duplicate", "abandoned"])
      .default("fixed")
      .describe("Why they are closed."),
  }),
  execute: async ({ task_ids, resolution }) =>
    JSON.stringify({ closed: task_ids.length, resolution }),
});

await server.start({ transportType: "stdio" });
