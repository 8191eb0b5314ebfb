defmodule Tare.Plain.Responses do
  @moduledoc false
  # OpenAI's Responses API.

  @behaviour Tare.Plain.Model

  @finishes %{"completed" => :stop, "incomplete" => :truncated}
  @last_events ["response.completed", "response.incomplete", "response.failed"]

  @impl true
  def path, do: "/responses"

  @impl true
  def history_field, do: "input"

  @impl true
  def declare(tool) do
    %{
      type: "function",
      name: tool.name,
      description: tool.description,
      parameters: tool.schema,
      strict: false
    }
  end

  @impl true
  def read(%{"output" => output, "status" => status}) do
    text = for %{"content" => parts} <- output, %{"text" => text} <- parts, into: "", do: text

    calls =
      for %{"type" => "function_call"} = call <- output do
        %{id: call["call_id"], name: call["name"], arguments: call["arguments"]}
      end

    %{text: text, calls: calls, finish: Map.get(@finishes, status, :error)}
  end

  @impl true
  def read_event(%{"type" => "response.output_text.delta", "delta" => text}, reply, on_text) do
    on_text.(text)
    reply
  end

  def read_event(%{"type" => type} = event, _reply, _on_text) when type in @last_events,
    do: read(event["response"])

  def read_event(%{"type" => "error"} = event, _reply, _on_text), do: raise(JSON.encode!(event))
  def read_event(_event, reply, _on_text), do: reply

  @impl true
  def items(reply, results) do
    said = if reply.text == "", do: [], else: [%{role: "assistant", content: reply.text}]

    calls =
      for call <- reply.calls do
        %{type: "function_call", call_id: call.id, name: call.name, arguments: call.arguments}
      end

    outputs =
      Enum.zip_with(
        calls,
        results,
        &%{type: "function_call_output", call_id: &1.call_id, output: &2}
      )

    said ++ calls ++ outputs
  end
end
