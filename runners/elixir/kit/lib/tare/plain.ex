defmodule Tare.Plain do
  @moduledoc "The tool loop with no framework: no retries, no timeouts and no step cap."

  alias Tare.Plain.{Http, Mcp, Model}

  @opaque t :: %{model: Model.t(), clients: [Mcp.t()], calls: :ets.table()}

  @spec connect(Tare.Adapter.setup()) :: t()
  def connect(setup) do
    Http.start()
    clients = Enum.map(setup.servers, &Mcp.connect/1)
    tools = Enum.flat_map(clients, &Mcp.tools/1) ++ setup.native_tools

    # In a table, so that a run's process copies only the tools that it calls.
    calls = :ets.new(__MODULE__, read_concurrency: true)
    :ets.insert(calls, Enum.map(tools, &{&1.name, &1.call}))
    %{model: Model.new(setup.llm, tools), clients: clients, calls: calls}
  end

  @spec run(t(), Tare.Adapter.run()) :: Tare.Adapter.answer()
  def run(loop, run), do: step(loop, [%{role: "user", content: run.prompt}], run.on_text)

  @spec close(t()) :: :ok
  def close(loop), do: Enum.each(loop.clients, &Mcp.close/1)

  defp step(loop, history, on_text) do
    case Model.ask(loop.model, history, on_text) do
      %{calls: []} = reply ->
        %{text: reply.text, finish: reply.finish}

      reply ->
        results = reply.calls |> Enum.map(&start_call(loop, &1)) |> Task.await_many(:infinity)
        step(loop, history ++ Model.items(loop.model, reply, results), on_text)
    end
  end

  defp start_call(loop, %{name: name, arguments: arguments}) do
    function = :ets.lookup_element(loop.calls, name, 2)

    # A raise inside a task would kill the run's process, so the model gets the message.
    Task.async(fn ->
      try do
        function.(if arguments == "", do: %{}, else: JSON.decode!(arguments))
      rescue
        error -> "Error: " <> Exception.message(error)
      end
    end)
  end
end
