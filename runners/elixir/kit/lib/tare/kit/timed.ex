defmodule Tare.Kit.Timed do
  @moduledoc false
  # Times one call into the adapter, and words its failure off the clock.

  @type thrown :: %{name: String.t(), message: String.t()}

  @spec now_ns() :: integer()
  def now_ns, do: System.monotonic_time(:nanosecond)

  @doc "Returns the outcome, when the call began, and how long it took."
  @spec call((-> term())) :: {:ok | :error, term(), integer(), non_neg_integer()}
  def call(function) do
    start_ns = now_ns()

    try do
      result = function.()
      {:ok, result, start_ns, now_ns() - start_ns}
    catch
      kind, reason ->
        ns = now_ns() - start_ns
        {:error, thrown(kind, Exception.normalize(kind, reason, __STACKTRACE__)), start_ns, ns}
    end
  end

  @spec thrown(:error | :exit | :throw, term()) :: thrown()
  def thrown(:error, %name{} = error) when is_exception(error),
    do: %{name: inspect(name), message: String.replace_invalid(Exception.message(error))}

  def thrown(:exit, reason), do: %{name: "exit", message: Exception.format_exit(reason)}
  def thrown(kind, reason), do: %{name: "#{kind}", message: inspect(reason)}
end
