defmodule Tare.MixProject do
  use Mix.Project

  def project do
    [app: :tare_kit, version: "1.0.0", elixir: "~> 1.18"]
  end

  def application do
    # Only the plain loop starts :inets, so that no framework pays for it.
    [extra_applications: [:logger, :crypto], included_applications: [:inets]]
  end
end
