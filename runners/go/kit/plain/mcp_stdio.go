package plain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"tare/kit"
)

// exitGrace is how long a server gets to exit once its input is closed.
const exitGrace = 2 * time.Second

type stdioTransport struct {
	server *exec.Cmd
	input  io.WriteCloser

	mutex   sync.Mutex
	waiting map[int64]chan rpcReply

	// ended is closed when no more replies can come, and cause then says why.
	ended chan struct{}
	cause error
}

func newStdioTransport(server kit.Server) (*stdioTransport, error) {
	process := exec.Command(server.Command, server.Args...)
	process.Env = append(os.Environ(), server.Environ()...)
	process.Stderr = os.Stderr
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	t := &stdioTransport{
		server:  process,
		input:   input,
		waiting: map[int64]chan rpcReply{},
		ended:   make(chan struct{}),
	}
	go func() {
		t.cause = t.read(output)
		close(t.ended)
	}()
	return t, nil
}

func (t *stdioTransport) read(output io.Reader) error {
	lines := newLineScanner(output)
	for lines.Scan() {
		var reply rpcReply
		if err := json.Unmarshal(lines.Bytes(), &reply); err != nil {
			return fmt.Errorf("the server wrote %.200q: %w", lines.Bytes(), err)
		}
		if reply.Method != "" {
			continue
		}
		if waiter := t.take(reply.ID); waiter != nil {
			waiter <- reply
		}
	}
	return errors.Join(errors.New("the server closed its output"), lines.Err())
}

func (t *stdioTransport) take(id int64) chan rpcReply {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	waiter := t.waiting[id]
	delete(t.waiting, id)
	return waiter
}

func (t *stdioTransport) send(ctx context.Context, request rpcRequest) (rpcReply, error) {
	// The encoder writes a line in one call, which a pipe's File never interleaves with another.
	lines := json.NewEncoder(t.input)
	if request.ID == 0 {
		return rpcReply{}, lines.Encode(request)
	}

	waiter := make(chan rpcReply, 1)
	t.mutex.Lock()
	t.waiting[request.ID] = waiter
	t.mutex.Unlock()
	defer t.take(request.ID)

	if err := lines.Encode(request); err != nil {
		return rpcReply{}, err
	}
	select {
	case reply := <-waiter:
		return reply, nil
	case <-t.ended:
		return rpcReply{}, t.cause
	case <-ctx.Done():
		return rpcReply{}, ctx.Err()
	}
}

func (t *stdioTransport) close() error {
	err := t.input.Close()
	kill := time.AfterFunc(exitGrace, func() { _ = t.server.Process.Kill() })
	defer kill.Stop()
	// The server's exit status is not the client's failure.
	_ = t.server.Wait()
	return err
}
