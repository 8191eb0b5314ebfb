defmodule Tare.Plain.Stdio do
  @moduledoc false
  # Owns a child MCP server's port, and pairs its answers with the processes that wait for them.

  use GenServer

  @spec open(Tare.Adapter.server()) :: pid()
  def open(server) do
    path = System.find_executable(server.command) || raise "No such command: #{server.command}"
    {:ok, pid} = GenServer.start_link(__MODULE__, %{server | command: path})
    pid
  end

  @spec request(pid(), integer(), iodata()) :: map()
  def request(pid, id, message) do
    Tare.Plain.Abort.trapping(fn ->
      monitor = Process.monitor(pid)
      GenServer.cast(pid, {:request, id, self(), message})

      receive do
        {:response, ^id, response} ->
          Process.demonitor(monitor, [:flush])
          response

        {:DOWN, ^monitor, :process, _pid, _reason} ->
          raise "The MCP server closed its output."

        {:EXIT, _from, reason} when reason != :normal ->
          exit(reason)
      end
    end)
  end

  @spec notify(pid(), iodata()) :: :ok
  def notify(pid, message), do: GenServer.cast(pid, {:notify, message})

  @impl true
  def init(server) do
    env = for {name, value} <- server.env, do: {to_charlist(name), to_charlist(value)}
    options = [:binary, :eof, line: 65_536, args: server.args, env: env]

    {:ok,
     %{port: Port.open({:spawn_executable, server.command}, options), partial: [], waiting: %{}}}
  end

  @impl true
  def handle_cast({:request, id, caller, message}, state) do
    handle_cast({:notify, message}, put_in(state.waiting[id], caller))
  end

  def handle_cast({:notify, message}, state) do
    Port.command(state.port, [message, ?\n])
    {:noreply, state}
  end

  @impl true
  def handle_info({_port, {:data, {:noeol, part}}}, state) do
    {:noreply, %{state | partial: [state.partial, part]}}
  end

  def handle_info({_port, {:data, {:eol, part}}}, state) do
    case JSON.decode!(IO.iodata_to_binary([state.partial, part])) do
      %{"id" => id} = response
      when is_map_key(state.waiting, id) and not is_map_key(response, "method") ->
        {caller, waiting} = Map.pop!(state.waiting, id)
        send(caller, {:response, id, response})
        {:noreply, %{state | partial: [], waiting: waiting}}

      _other ->
        {:noreply, %{state | partial: []}}
    end
  end

  def handle_info({_port, :eof}, state), do: {:stop, :normal, state}
end
