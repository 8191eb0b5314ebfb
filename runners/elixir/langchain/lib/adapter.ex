defmodule Adapter do
  @behaviour Tare.Adapter

  alias LangChain.Chains.LLMChain
  alias LangChain.ChatModels.{ChatOpenAI, ChatOpenAIResponses}
  alias LangChain.{Function, Message}
  alias LangChain.Message.ContentPart
  alias LangChain.Utils.ChainResult

  @impl true
  def setup(%{llm: llm, options: options, native_tools: tools}) do
    chain =
      LLMChain.new!(%{llm: model(llm, options)})
      |> LLMChain.add_tools(Enum.map(tools, &function/1))

    %{run: &run(chain, &1)}
  end

  defp model(llm, options) do
    {module, path} =
      case llm.api do
        :chat -> {ChatOpenAI, "/chat/completions"}
        :responses -> {ChatOpenAIResponses, "/responses"}
      end

    %{endpoint: llm.base_url <> path, api_key: llm.api_key, model: llm.model, stream: llm.stream}
    |> Map.merge(Map.new(Enum.flat_map(options, &settings/1)))
    |> module.new!()
  end

  # retry_count covers only closed connections, and would multiply Req's retries.
  defp settings({:max_retries, count}),
    do: [retry_count: 0, req_config: %{retry: :transient, max_retries: count}]

  defp settings({:request_timeout_ms, ms}), do: [receive_timeout: ms]
  defp settings(_other), do: []

  defp function(%{call: call} = tool) do
    Function.new!(%{
      name: tool.name,
      description: tool.description,
      parameters_schema: tool.schema,
      function: fn arguments, _context -> {:ok, call.(arguments)} end
    })
  end

  defp run(chain, %{prompt: prompt, on_text: on_text}) do
    on_deltas = fn _chain, deltas -> Enum.each(deltas, &on_text.(text(&1.content))) end

    chain
    |> LLMChain.add_callback(%{on_llm_new_delta: on_deltas})
    |> LLMChain.add_message(Message.new_user!(prompt))
    |> LLMChain.run(mode: :while_needs_response)
    |> ChainResult.to_string()
    |> case do
      {:ok, text} -> %{text: text, finish: :stop}
      {:error, _chain, error} -> %{error: error}
    end
  end

  defp text(%ContentPart{} = part), do: ContentPart.parts_to_string([part])
  defp text(content), do: ContentPart.content_to_string(content)
end
