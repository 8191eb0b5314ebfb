defmodule Tare.NativeTool do
  @moduledoc "An in-process tool, which signs each result with a receipt."

  @enforce_keys [:name, :description, :schema, :call]
  defstruct @enforce_keys

  @typedoc "`schema` is the JSON Schema of the arguments. Both have string keys."
  @type t :: %__MODULE__{
          name: String.t(),
          description: String.t(),
          schema: map(),
          call: (map() -> String.t())
        }

  @tools %{
    "get_weather" => {"Get the current weather in a city.", city: "string", tag: "string"},
    "add" => {"Add two numbers.", a: "number", b: "number", tag: "string"},
    "echo" => {"Repeat a text.", text: "string", tag: "string"},
    "get_time" => {"Get the current time.", []}
  }

  @doc false
  @spec new(map(), String.t()) :: t()
  def new(%{"name" => name} = script, secret) do
    {description, parameters} = Map.fetch!(@tools, name)

    schema = %{
      "type" => "object",
      "properties" => Map.new(parameters, fn {key, type} -> {"#{key}", %{"type" => type}} end),
      "required" => Enum.map(parameters, fn {key, _type} -> "#{key}" end)
    }

    call = &call(script, secret, &1)
    %__MODULE__{name: name, description: description, schema: schema, call: call}
  end

  defp call(%{"name" => name} = script, secret, arguments) do
    if delay_ms = script["delayMs"], do: Process.sleep(delay_ms)
    if script["throws"], do: raise("tool exploded")

    value = value(name, arguments)
    receipt = receipt(secret, name, arguments["tag"])
    missing = Map.get(script, "resultBytes", 0) - byte_size(value) - byte_size(receipt) - 1
    value <> String.duplicate(".", max(missing, 0)) <> " " <> receipt
  end

  defp value("get_weather", %{"city" => city}), do: "Sunny, 22C in #{city}"
  defp value("add", %{"a" => a, "b" => b}) when a + b == trunc(a + b), do: "#{trunc(a + b)}"
  defp value("add", %{"a" => a, "b" => b}), do: "#{a + b}"
  defp value("echo", %{"text" => text}), do: "#{text}"
  defp value("get_time", _arguments), do: "12:00"

  defp receipt(secret, name, tag) do
    <<head::binary-size(8), _rest::binary>> =
      :crypto.mac(:hmac, :sha256, secret, "#{name}:#{tag}")

    "rcpt_" <> Base.encode16(head, case: :lower)
  end
end
