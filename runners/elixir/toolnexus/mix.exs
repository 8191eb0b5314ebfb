defmodule Runner.MixProject do
  use Mix.Project

  def project do
    [app: :runner, version: "1.0.0", deps: deps()]
  end

  defp deps do
    [
      {:toolnexus, "== 0.16.0"},
      # What it brings, pinned here in place of a mix.lock.
      {:bandit, "== 1.12.5"},
      {:finch, "== 0.23.0"},
      {:hpax, "== 1.0.4"},
      {:jason, "== 1.4.5"},
      {:mime, "== 2.0.7"},
      {:mint, "== 1.9.3"},
      {:nimble_options, "== 1.1.1"},
      {:nimble_pool, "== 1.1.0"},
      {:plug, "== 1.19.2"},
      {:plug_crypto, "== 2.1.1"},
      {:req, "== 0.7.3"},
      {:telemetry, "== 1.4.1"},
      {:thousand_island, "== 1.5.0"},
      {:websock, "== 0.5.3"},
      {:yamerl, "== 0.10.0"},
      {:yaml_elixir, "== 2.12.1"}
    ]
  end
end
