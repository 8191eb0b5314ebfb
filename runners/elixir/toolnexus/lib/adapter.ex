defmodule Adapter do
  @behaviour Tare.Adapter

  alias Toolnexus.{Client, Toolkit}

  @impl true
  def setup(%{llm: llm, options: options} = setup) do
    toolkit =
      Toolnexus.create_toolkit!(
        mcp_config: setup.config_file || mcp_config(setup.servers, options),
        skills_dir: setup.skills_dir,
        extra_tools: Enum.map(setup.native_tools, &tool/1),
        builtins: setup.variant == "full"
      )

    # Client.create takes nil for each default.
    client =
      Client.create(
        base_url: llm.base_url,
        style: "openai",
        model: llm.model,
        api_key: llm.api_key,
        max_turns: options[:max_steps],
        retries: options[:max_retries],
        http_options: if(ms = options[:request_timeout_ms], do: [receive_timeout: ms])
      )

    %{
      run: &answer(run(client, toolkit, &1, llm.stream)),
      close: fn -> Toolkit.close(toolkit) end,
      servers:
        for({name, status} <- Toolkit.mcp_status(toolkit), do: %{name: name, status: status})
    }
  end

  defp mcp_config([], _options), do: nil

  defp mcp_config(servers, options) do
    timeout = options[:tool_timeout_ms] || options[:connect_timeout_ms]
    entry = &(&1 |> Map.delete(:name) |> Map.put(:timeout, timeout))
    %{mcpServers: Map.new(servers, &{&1.name, entry.(&1)})}
  end

  defp tool(tool) do
    Toolnexus.define_tool(
      name: tool.name,
      description: tool.description,
      input_schema: tool.schema,
      execute: tool.call
    )
  end

  defp run(client, toolkit, run, false = _stream), do: Client.run(client, run.prompt, toolkit)

  defp run(client, toolkit, run, true = _stream) do
    client
    |> Client.stream(run.prompt, toolkit)
    |> Enum.reduce(nil, fn
      %{type: "text", delta: delta}, result -> tap(result, fn _ -> run.on_text.(delta) end)
      %{type: "done", result: result}, _none -> result
      _event, result -> result
    end)
  end

  defp answer(%{status: "done", text: text}), do: %{text: text, finish: :stop}
  defp answer(%{status: "incomplete", text: text}), do: %{text: text, finish: :step_limit}
end
