defmodule Tare.Plain.Chat do
  @moduledoc false
  # OpenAI's Chat Completions API.

  @behaviour Tare.Plain.Model

  @impl true
  def path, do: "/chat/completions"

  @impl true
  def history_field, do: "messages"

  @impl true
  def declare(tool) do
    function = %{name: tool.name, description: tool.description, parameters: tool.schema}
    %{type: "function", function: function}
  end

  @impl true
  def read(%{"choices" => [%{"message" => message} = choice | _others]}) do
    %{
      text: message["content"] || "",
      calls: Enum.map(message["tool_calls"] || [], &read_call/1),
      finish: finish(choice["finish_reason"])
    }
  end

  @impl true
  def read_event(%{"error" => error}, _reply, _on_text), do: raise(JSON.encode!(error))
  def read_event(%{"choices" => []}, reply, _on_text), do: reply

  def read_event(%{"choices" => [%{"delta" => delta} = choice | _others]}, reply, on_text) do
    text = delta["content"] || ""
    on_text.(text)

    %{
      text: reply.text <> text,
      calls: Enum.reduce(delta["tool_calls"] || [], reply.calls, &add_fragment/2),
      finish: finish(choice["finish_reason"]) || reply.finish
    }
  end

  @impl true
  def items(reply, results) do
    calls =
      for call <- reply.calls do
        %{id: call.id, type: "function", function: Map.take(call, [:name, :arguments])}
      end

    answers = Enum.zip_with(calls, results, &%{role: "tool", tool_call_id: &1.id, content: &2})
    content = if reply.text != "", do: reply.text
    [%{role: "assistant", content: content, tool_calls: calls} | answers]
  end

  defp read_call(%{"function" => function} = call) do
    %{id: call["id"], name: function["name"], arguments: function["arguments"] || ""}
  end

  defp add_fragment(%{"index" => index} = fragment, calls) when index < length(calls) do
    List.update_at(
      calls,
      index,
      &%{&1 | arguments: &1.arguments <> read_call(fragment).arguments}
    )
  end

  defp add_fragment(fragment, calls), do: calls ++ [read_call(fragment)]

  defp finish(nil), do: nil
  defp finish(reason) when reason in ["length", "content_filter"], do: :truncated
  defp finish(_reason), do: :stop
end
