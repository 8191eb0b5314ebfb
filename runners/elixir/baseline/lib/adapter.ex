defmodule Adapter do
  @behaviour Tare.Adapter

  alias Tare.Plain

  @impl true
  def setup(setup) do
    loop = Plain.connect(setup)
    %{run: &Plain.run(loop, &1), close: fn -> Plain.close(loop) end}
  end
end
