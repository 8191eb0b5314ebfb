[inputs: ["**/*.{ex,exs}"]]
