defmodule Tare.Plain.Sse do
  @moduledoc false
  # Server-sent events whose data is one line of JSON.

  @doc "Returns the events of the complete lines in `text`, and the rest of it."
  @spec split(binary()) :: {[map()], binary()}
  def split(text) do
    {rest, lines} = text |> :binary.split("\n", [:global]) |> List.pop_at(-1)

    events =
      for "data:" <> data <- lines,
          data = String.trim(data),
          data not in ["", "[DONE]"],
          do: JSON.decode!(data)

    {events, rest}
  end
end
