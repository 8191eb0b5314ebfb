package runner;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpToolParam;
import org.springframework.stereotype.Component;

/** Spring AI publishes Java's own names, so parameters and constants are spelled as on the wire. */
@Component
public class TaskTools {
  public enum Status {
    open,
    in_progress,
    done
  }

  public enum Priority {
    low,
    medium,
    high
  }

  public enum Resolution {
    fixed,
    duplicate,
    abandoned
  }

  public record Person(
      @Schema(description = "Full name.", minLength = 1) String name,
      @Schema(
              description = "Team, if known.",
              nullable = true,
              requiredMode = Schema.RequiredMode.NOT_REQUIRED)
          @Nullable String team) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Task(
      int id, String title, Status status, LocalDate due_date, @Nullable List<String> comments) {}

  public record Found(List<Task> tasks, int limit) {}

  public record Created(
      int id, String title, Priority priority, @Nullable LocalDate due_date, List<String> labels) {}

  public record Assigned(int task_id, @Nullable String assignee, List<String> reviewers) {}

  public record Comment(int task_id, String text, String author) {}

  public record Logged(int task_id, double hours, LocalDate day, boolean billable) {}

  public record Closed(int closed, Resolution resolution) {}

  private static final List<Task> TASKS =
      List.of(
          new Task(1, "Write release notes", Status.open, LocalDate.of(2030, 1, 15), null),
          new Task(2, "Fix login timeout", Status.in_progress, LocalDate.of(2030, 2, 1), null),
          new Task(3, "Tag the release", Status.done, LocalDate.of(2030, 3, 10), null));

  @McpTool(name = "get_task", description = "Fetch one task by its id.")
  public Task getTask(
      @McpToolParam(description = "The task's id.") int task_id,
      @McpToolParam(description = "Also return the task's comments.", required = false)
          Boolean include_comments) {
    Task task = find(task_id);
    List<String> comments = Boolean.TRUE.equals(include_comments) ? List.of() : null;
    return new Task(task.id(), task.title(), task.status(), task.due_date(), comments);
  }

  @McpTool(name = "search_tasks", description = "Find tasks whose title contains some text.")
  public Found searchTasks(
      @McpToolParam(description = "Text to look for.") String query,
      @McpToolParam(description = "Only tasks in this status.", required = false)
          @Nullable Status status,
      @McpToolParam(description = "The most tasks to return.", required = false) Integer limit) {
    int most = requireNonNullElse(limit, 20);
    List<Task> tasks =
        TASKS.stream()
            .filter(task -> task.title().contains(query))
            .filter(task -> status == null || task.status() == status)
            .limit(most)
            .toList();
    return new Found(tasks, most);
  }

  @McpTool(name = "create_task", description = "Create a task and return it.")
  public Created createTask(
      @McpToolParam(description = "A short summary.") String title,
      @McpToolParam(description = "How urgent it is.", required = false) Priority priority,
      @McpToolParam(description = "The day it is due.", required = false)
          @Nullable LocalDate due_date,
      @McpToolParam(description = "Labels to attach.", required = false) List<String> labels) {
    return new Created(
        4,
        title,
        requireNonNullElse(priority, Priority.medium),
        due_date,
        requireNonNullElse(labels, List.of()));
  }

  @McpTool(
      name = "update_task",
      description = "Change a task. Fields that are null or left out stay as they are.")
  public Task updateTask(
      @McpToolParam(description = "The task's id.") int task_id,
      @McpToolParam(description = "The new title.", required = false) @Nullable String title,
      @McpToolParam(description = "The new status.", required = false) @Nullable Status status,
      @McpToolParam(description = "The new due date.", required = false)
          @Nullable LocalDate due_date) {
    Task task = find(task_id);
    return new Task(
        task.id(),
        requireNonNullElse(title, task.title()),
        requireNonNullElse(status, task.status()),
        requireNonNullElse(due_date, task.due_date()),
        null);
  }

  @McpTool(name = "assign_task", description = "Set who works on a task and who reviews it.")
  public Assigned assignTask(
      @McpToolParam(description = "The task's id.") int task_id,
      @McpToolParam(description = "Who works on it; null for nobody.") @Nullable Person assignee,
      @McpToolParam(description = "Who reviews it.", required = false) List<Person> reviewers) {
    List<String> names =
        reviewers == null ? List.of() : reviewers.stream().map(Person::name).toList();
    return new Assigned(task_id, assignee == null ? null : assignee.name(), names);
  }

  @McpTool(name = "add_comment", description = "Add a comment to a task.")
  public Comment addComment(
      @McpToolParam(description = "The task's id.") int task_id,
      @McpToolParam(description = "What the comment says.") String text,
      @McpToolParam(description = "Who wrote it.") Person author) {
    return new Comment(task_id, text, author.name());
  }

  @McpTool(name = "log_time", description = "Record time spent on a task.")
  public Logged logTime(
      @McpToolParam(description = "The task's id.") int task_id,
      @McpToolParam(description = "Hours spent.") double hours,
      @McpToolParam(description = "The day of the work.") LocalDate day,
      @McpToolParam(description = "Whether the client pays for it.", required = false)
          Boolean billable) {
    return new Logged(task_id, hours, day, requireNonNullElse(billable, true));
  }

  @McpTool(name = "close_tasks", description = "Close several tasks at once.")
  public Closed closeTasks(
      @McpToolParam(description = "The tasks to close.") List<Integer> task_ids,
      @McpToolParam(description = "Why they are closed.", required = false) Resolution resolution) {
    return new Closed(task_ids.size(), requireNonNullElse(resolution, Resolution.fixed));
  }

  private static Task find(int id) {
    return TASKS.stream()
        .filter(task -> task.id() == id)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No task " + id));
  }
}
