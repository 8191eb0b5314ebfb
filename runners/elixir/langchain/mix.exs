defmodule Runner.MixProject do
  use Mix.Project

  def project do
    [app: :runner, version: "1.0.0", deps: deps()]
  end

  defp deps do
    [
      {:langchain, "== 0.9.7"},
      # What it brings, pinned here in place of a mix.lock.
      {:decimal, "== 3.1.1"},
      {:dotenvy, "== 1.1.1"},
      {:ecto, "== 3.14.2"},
      {:expo, "== 1.1.1"},
      {:gettext, "== 1.0.2"},
      {:finch, "== 0.23.0"},
      {:hpax, "== 1.0.4"},
      {:jason, "== 1.4.5"},
      {:mime, "== 2.0.7"},
      {:mint, "== 1.9.3"},
      {:nimble_options, "== 1.1.1"},
      {:nimble_pool, "== 1.1.0"},
      {:req, "== 0.7.3"},
      {:telemetry, "== 1.4.1"}
    ]
  end
end
