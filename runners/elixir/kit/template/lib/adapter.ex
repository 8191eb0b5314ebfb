# The adapter for __NAME__. It works as it stands: replace each use of Plain with the framework.
defmodule Adapter do
  @behaviour Tare.Adapter

  alias Tare.Plain

  @impl true
  def setup(setup) do
    # Build the framework's agent from setup.llm, setup.servers and setup.native_tools.
    loop = Plain.connect(setup)

    %{
      run: fn run ->
        # Hand run.prompt to the framework, in a fresh conversation.
        answer = Plain.run(loop, run)
        %{text: answer.text, finish: answer.finish}
      end,
      # The framework's own shutdown.
      close: fn -> Plain.close(loop) end
    }
  end
end
