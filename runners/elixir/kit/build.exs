# Builds the runner in the current folder, with the kit and any overrides among its dependencies.
# The driver writes .tare/request.json and reads .tare/build.json.

defmodule Tare.Build.Unfetched do
  @moduledoc """
  Stands for Hex where it is not installed. Mix refuses to read a project that names a Hex package
  without it, even when a local folder replaces that package.
  """

  @behaviour Mix.SCM

  def fetchable?, do: true
  def format(_options), do: "Hex package"
  def format_lock(_options), do: nil
  def accepts_options(_app, options), do: options
  def checked_out?(_options), do: false
  def lock_status(_options), do: :mismatch
  def equal?(_left, _right), do: true
  def managers(_options), do: []
  def checkout(_options), do: Mix.raise("Hex is not installed")
  def update(options), do: checkout(options)
end

defmodule Tare.Build do
  alias Tare.Build.Unfetched

  # Logger's default level is :debug, which no deployed application pays for.
  @production [logger: [level: :info]]

  @spec main(map()) :: map()
  def main(request) do
    Mix.start()
    Mix.env(:prod)
    if request["hex"], do: Mix.Local.append_archives(), else: Mix.SCM.append(Unfetched)

    declared = Mix.Project.in_project(:runner, ".", fn _module -> Mix.Project.config()[:deps] end)
    deps = [{:tare_kit, path: ".tare/kit"} | Enum.map(declared, &replace(&1, request))]

    Mix.Project.in_project(:runner, ".", [deps: deps], fn _module ->
      if Unfetched in Map.values(Mix.Project.deps_scms()),
        do: %{needsHex: true},
        else: build(request)
    end)
  end

  defp replace(dependency, request) do
    app = elem(dependency, 0)

    case request["overrides"]["#{app}"] do
      %{"path" => path} -> {app, path: path, override: true}
      %{"version" => version} -> {app, "== #{version}"}
      nil -> if request["latest"], do: {app, ">= 0.0.0"}, else: dependency
    end
  end

  defp build(request) do
    Mix.Task.run("loadconfig")
    if request["hex"], do: Mix.Task.run("deps.get", ["--only", "prod" | request["getFlags"]])
    Mix.Task.run("compile", request["compileFlags"])

    config = "config/config.exs"
    own = if File.exists?(config), do: Config.Reader.read!(config, env: :prod), else: []
    settings = Config.Reader.merge(@production, own)

    File.write!(
      ".tare/sys.config",
      :unicode.characters_to_binary(:io_lib.format("~tp.~n", [settings]))
    )

    %{
      app: Mix.Project.config()[:app],
      erl: Path.join(:code.root_dir(), "bin/erl"),
      elixirLibs: :elixir |> :code.lib_dir() |> Path.expand() |> Path.dirname(),
      libs: Path.join(Mix.Project.build_path(), "lib"),
      consolidated: Mix.Project.consolidation_path(),
      versions: Map.new(Mix.Project.deps_apps() -- [:tare_kit], &{&1, version(&1)})
    }
  end

  defp version(app) do
    file = Path.join(Mix.Project.build_path(), "lib/#{app}/ebin/#{app}.app")
    {:ok, [{:application, ^app, properties}]} = :file.consult(file)
    to_string(properties[:vsn])
  end
end

result = ".tare/request.json" |> File.read!() |> JSON.decode!() |> Tare.Build.main()
File.write!(".tare/build.json", JSON.encode!(result))
