defmodule Tare.Plain.Http do
  @moduledoc false
  # OTP's own HTTP client, with keep-alive.

  @profile :tare_plain

  # Without `ssl`, :httpc gathers the system's certificates even for plain HTTP.
  @http_options [autoredirect: false, ssl: [verify: :verify_peer]]

  @type headers :: [{charlist(), charlist()}]

  @spec start() :: :ok
  def start do
    {:ok, _started} = Application.ensure_all_started(:inets)
    {:ok, _manager} = :inets.start(:httpc, profile: @profile)

    # By default :httpc keeps two connections, and queues requests behind busy ones.
    options = [max_sessions: 1024, max_keep_alive_length: 0, socket_opts: [nodelay: true]]
    :ok = :httpc.set_options(options, @profile)
  end

  @spec post(String.t(), headers(), iodata()) :: {headers(), binary()}
  def post(url, headers, body), do: request(url, headers, body, [], nil, nil)

  @doc "Folds `function` over the pieces of the response's body as they arrive."
  @spec stream(String.t(), headers(), iodata(), acc, (binary(), acc -> acc)) :: acc when acc: var
  def stream(url, headers, body, acc, function) do
    {_headers, acc} = request(url, headers, body, [stream: :self], acc, function)
    acc
  end

  @spec delete(String.t(), headers()) :: :ok
  def delete(url, headers) do
    {:ok, _response} = :httpc.request(:delete, {url, headers}, @http_options, [], @profile)
    :ok
  end

  defp request(url, headers, body, options, acc, function) do
    request = {url, headers, ~c"application/json", IO.iodata_to_binary(body)}
    options = [sync: false, body_format: :binary] ++ options

    Tare.Plain.Abort.trapping(fn ->
      {:ok, id} = :httpc.request(:post, request, @http_options, options, @profile)
      await(id, acc, function)
    end)
  end

  defp await(id, acc, function) do
    receive do
      {:http, {^id, {{_version, status, _phrase}, headers, body}}} when status in 200..299 ->
        {headers, body}

      {:http, {^id, {{_version, status, _phrase}, _headers, body}}} ->
        raise "HTTP #{status}: #{body}"

      {:http, {^id, :stream_start, _headers}} ->
        await(id, acc, function)

      {:http, {^id, :stream, piece}} ->
        await(id, function.(piece, acc), function)

      {:http, {^id, :stream_end, headers}} ->
        {headers, acc}

      {:http, {^id, {:error, reason}}} ->
        raise "HTTP request failed: #{inspect(reason)}"

      {:EXIT, _from, reason} when reason != :normal ->
        :ok = :httpc.cancel_request(id, @profile)
        exit(reason)
    end
  end
end
