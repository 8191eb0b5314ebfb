defmodule Runner.MixProject do
  use Mix.Project

  def project do
    [app: :runner, version: "1.0.0", deps: deps()]
  end

  defp deps do
    []
  end
end
