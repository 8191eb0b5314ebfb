// A runner whose prompts say which part of the kit to exercise.
package main

import (
	"context"
	"fmt"
	"sync"

	"probe.invalid/library"

	"tare/kit"
)

func main() {
	kit.Serve(func(_ context.Context, setup kit.Setup) (kit.Agent, error) {
		fmt.Println("framework noise")
		var pair sync.WaitGroup
		pair.Add(2)
		return kit.Agent{Run: func(ctx context.Context, request kit.Request) (kit.Answer, error) {
			switch request.Prompt {
			case "wait":
				<-ctx.Done()
				return kit.Answer{}, ctx.Err()
			case "meet":
				pair.Done()
				pair.Wait()
			}
			for _, tool := range setup.Tools {
				if tool.Name == request.Prompt {
					text, err := tool.CallJSON(ctx, `{"city":"Zürich","a":2,"b":2,"text":"hi","tag":"ab"}`)
					return kit.Answer{Text: text}, err
				}
			}
			return kit.Answer{Text: library.Name}, ctx.Err()
		}}, nil
	})
}
