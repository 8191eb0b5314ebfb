defmodule Tare.Kit do
  @moduledoc """
  The runner's entry point. Its process only moves lines, so no run can hold up an abort or the end
  of input.

  Events go to file descriptor 3: the driver puts the real standard output there, and points
  descriptor 1 at standard error.
  """

  alias Tare.Kit.Session

  @doc "Starts the runner's application, and serves its `Adapter` module until the VM halts."
  @spec main([atom()]) :: pid()
  def main([application]) do
    {:ok, _started} = Application.ensure_all_started([:elixir, application])
    Code.ensure_loaded!(Adapter)

    spawn(fn ->
      try do
        serve()
      catch
        kind, reason -> die(Exception.format(kind, reason, __STACKTRACE__))
      end
    end)
  end

  defp serve do
    Process.flag(:trap_exit, true)
    port = Port.open({:fd, 0, 3}, [:binary, :eof, line: 65_536])
    emit = &Port.command(port, [JSON.encode_to_iodata!(&1), ?\n])

    # The driver reads package versions from the build.
    runtime = "elixir #{System.version()} (OTP #{System.otp_release()})"
    emit.(%{type: "hello", protocol: 1, runtime: runtime, versions: %{}})
    read(port, spawn_link(Session, :serve, [Adapter, emit]), [])
  end

  defp read(port, session, partial) do
    receive do
      {^port, {:data, {:noeol, part}}} ->
        read(port, session, [partial, part])

      {^port, {:data, {:eol, part}}} ->
        arrived_ns = System.monotonic_time(:nanosecond)
        command = JSON.decode!(IO.iodata_to_binary([partial, part]))
        send(session, {:tare_command, command, arrived_ns})
        read(port, session, [])

      {^port, :eof} ->
        System.halt(0)

      {:EXIT, ^session, :closed} ->
        System.halt(0)

      # An exit signal that kills the framework's caller would end a user's script too.
      {:EXIT, _from, reason} ->
        die(Exception.format(:exit, reason))
    end
  end

  @spec die(String.t()) :: no_return()
  defp die(message) do
    IO.puts(:stderr, message)
    System.halt(1)
  end
end
