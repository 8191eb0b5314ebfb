defmodule Tare.Plain.Mcp do
  @moduledoc false
  # The part of MCP that a tool loop needs, over standard streams or streamable HTTP.

  alias Tare.Plain.{Http, Sse, Stdio}

  @type t :: {:stdio, pid()} | {:http, String.t(), Http.headers()}

  @greeting %{
    protocolVersion: "2025-11-25",
    capabilities: %{},
    clientInfo: %{name: "tare-baseline", version: "1"}
  }

  @spec connect(Tare.Adapter.server()) :: t()
  def connect(%{url: url}) do
    accept = [{~c"accept", ~c"application/json, text/event-stream"}]
    {headers, result} = request({:http, url, accept}, "initialize", @greeting)
    session = for {~c"mcp-session-id", _id} = header <- headers, do: header
    version = {~c"mcp-protocol-version", to_charlist(result["protocolVersion"])}
    notify({:http, url, [version | session ++ accept]}, "notifications/initialized", %{})
  end

  def connect(server) do
    client = {:stdio, Stdio.open(server)}
    request(client, "initialize", @greeting)
    notify(client, "notifications/initialized", %{})
  end

  @spec tools(t(), map()) :: [map()]
  def tools(client, params \\ %{}) do
    {_headers, page} = request(client, "tools/list", params)

    tools =
      for %{"name" => name} = tool <- page["tools"] do
        %{
          name: name,
          description: tool["description"] || "",
          schema: tool["inputSchema"],
          call: &call(client, name, &1)
        }
      end

    if cursor = page["nextCursor"], do: tools ++ tools(client, %{cursor: cursor}), else: tools
  end

  @spec close(t()) :: :ok
  def close({:stdio, pid}), do: GenServer.stop(pid)

  def close({:http, url, headers}) do
    if List.keymember?(headers, ~c"mcp-session-id", 0), do: Http.delete(url, headers), else: :ok
  end

  defp call(client, name, arguments) do
    {_headers, result} = request(client, "tools/call", %{name: name, arguments: arguments})
    Enum.map_join(result["content"], "\n", & &1["text"])
  end

  defp request(client, method, params) do
    id = System.unique_integer([:positive, :monotonic])
    message = JSON.encode_to_iodata!(%{jsonrpc: "2.0", id: id, method: method, params: params})

    try do
      exchange(client, id, message)
    catch
      :exit, :shutdown ->
        notify(client, "notifications/cancelled", %{requestId: id})
        exit(:shutdown)
    else
      {headers, %{"result" => result}} -> {headers, result}
      {_headers, response} -> raise "#{method} failed: #{JSON.encode!(response["error"])}"
    end
  end

  defp exchange({:stdio, pid}, id, message), do: {[], Stdio.request(pid, id, message)}

  defp exchange({:http, url, headers}, id, message) do
    {headers, body} = Http.post(url, headers, message)

    case List.keyfind(headers, ~c"content-type", 0) do
      {_name, ~c"text/event-stream" ++ _parameters} ->
        {events, _rest} = Sse.split(body)
        {headers, Enum.find(events, &(&1["id"] == id and not is_map_key(&1, "method")))}

      _json ->
        {headers, JSON.decode!(body)}
    end
  end

  defp notify(client, method, params) do
    message = JSON.encode_to_iodata!(%{jsonrpc: "2.0", method: method, params: params})

    case client do
      {:stdio, pid} -> Stdio.notify(pid, message)
      {:http, url, headers} -> Http.post(url, headers, message)
    end

    client
  end
end
