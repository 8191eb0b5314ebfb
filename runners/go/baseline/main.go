// The tool loop with no framework: the tare of every Go row.
package main

import (
	"context"

	"tare/kit"
	"tare/kit/plain"
)

func main() {
	kit.Serve(func(ctx context.Context, setup kit.Setup) (kit.Agent, error) {
		agent, err := plain.New(ctx, setup)
		if err != nil {
			return kit.Agent{}, err
		}
		return kit.Agent{Run: agent.Run, Close: agent.Close}, nil
	})
}
