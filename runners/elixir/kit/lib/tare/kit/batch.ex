defmodule Tare.Kit.Batch do
  @moduledoc false
  # Times the runs of one `run` command, each in a process of its own.

  alias Tare.Kit.Timed

  @spec run((Tare.Adapter.run() -> Tare.Adapter.answer()), map(), integer()) :: [map()]
  def run(function, command, arrived_ns) do
    advance(%{
      function: function,
      id: command["id"],
      arrived_ns: arrived_ns,
      concurrency: command["concurrency"] || 1,
      queue: Enum.with_index(command["prompts"]),
      running: %{},
      reports: %{},
      aborted: false
    })
  end

  defp advance(%{queue: [], running: running} = batch) when map_size(running) == 0 do
    batch.reports |> Enum.sort() |> Enum.map(fn {_index, report} -> report end)
  end

  defp advance(%{queue: [{_prompt, index} | queue], aborted: true} = batch) do
    advance(put_in(%{batch | queue: queue}.reports[index], aborted(0)))
  end

  defp advance(%{queue: [{prompt, index} | queue]} = batch)
       when map_size(batch.running) < batch.concurrency do
    %{function: function, arrived_ns: arrived_ns} = batch
    session = self()

    {pid, _monitor} =
      spawn_monitor(fn ->
        send(session, {:tare_report, index, time(function, prompt, arrived_ns)})
      end)

    advance(%{
      batch
      | queue: queue,
        running: Map.put(batch.running, pid, {index, Timed.now_ns()})
    })
  end

  defp advance(%{id: id, running: running} = batch) do
    receive do
      {:tare_report, index, report} ->
        advance(put_in(batch.reports[index], report))

      {:tare_command, %{"type" => "abort", "id" => ^id}, _arrived_ns} ->
        Enum.each(running, fn {pid, _run} -> Process.exit(pid, :shutdown) end)
        advance(%{batch | aborted: true})

      {:DOWN, _monitor, :process, pid, reason} when is_map_key(running, pid) ->
        {{index, spawned_ns}, batch} = pop_in(batch.running[pid])

        cond do
          is_map_key(batch.reports, index) ->
            advance(batch)

          batch.aborted ->
            advance(put_in(batch.reports[index], aborted(Timed.now_ns() - spawned_ns)))

          true ->
            exit(reason)
        end
    end
  end

  defp aborted(ns), do: %{ns: ns, error: Timed.thrown(:exit, :shutdown)}

  defp time(function, prompt, arrived_ns) do
    first_token = :atomics.new(1, [])
    run = %{prompt: prompt, on_text: &note_text(first_token, arrived_ns, &1)}
    {outcome, result, start_ns, ns} = Timed.call(fn -> function.(run) end)

    report = if outcome == :ok, do: describe(result), else: %{error: result}
    report = Map.merge(report, %{ns: ns, startNs: start_ns - arrived_ns})

    case :atomics.get(first_token, 1) do
      0 -> report
      since_arrival_ns -> Map.put(report, :firstTokenNs, since_arrival_ns - report.startNs)
    end
  end

  defp note_text(_first_token, _arrived_ns, text) when text in [nil, ""], do: :ok

  defp note_text(first_token, arrived_ns, _text) do
    case :atomics.get(first_token, 1) do
      0 -> :atomics.put(first_token, 1, Timed.now_ns() - arrived_ns)
      _noted -> :ok
    end
  end

  defp describe(answer) do
    error = answer[:error] && Timed.thrown(:error, answer.error)
    text = answer[:text] || if(error, do: nil, else: "")

    %{
      text: text && String.replace_invalid(text),
      finish: answer[:finish] && String.replace("#{answer.finish}", "_", "-"),
      error: error
    }
    |> Map.reject(fn {_key, value} -> is_nil(value) end)
  end
end
