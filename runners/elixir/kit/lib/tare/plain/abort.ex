defmodule Tare.Plain.Abort do
  @moduledoc false
  # A request lives in another process, and would outlive a caller that an abort simply killed.

  @doc "Runs `function` with exit signals arriving as messages, so that it can cancel first."
  @spec trapping((-> result)) :: result when result: var
  def trapping(function) do
    trapped = Process.flag(:trap_exit, true)

    try do
      function.()
    after
      Process.flag(:trap_exit, trapped)
      unless trapped, do: honour_exits()
    end
  end

  defp honour_exits do
    receive do
      {:EXIT, _from, :normal} -> honour_exits()
      {:EXIT, _from, reason} -> exit(reason)
    after
      0 -> :ok
    end
  end
end
