package plain

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"tare/kit"
)

const mcpVersion = "2025-06-18"

// A transport delivers one JSON-RPC message, and waits for the reply if it has an id.
type transport interface {
	send(ctx context.Context, request rpcRequest) (rpcReply, error)
	close() error
}

type rpcRequest struct {
	JSONRPC string `json:"jsonrpc"`
	ID      int64  `json:"id,omitempty"`
	Method  string `json:"method"`
	Params  any    `json:"params,omitempty"`
}

// rpcReply has the fields of every result that the client reads, so one pass decodes any of them.
type rpcReply struct {
	ID     int64        `json:"id"`
	Method string       `json:"method"`
	Error  *remoteError `json:"error"`
	Result struct {
		ProtocolVersion string     `json:"protocolVersion"`
		NextCursor      string     `json:"nextCursor"`
		Content         []textPart `json:"content"`
		Tools           []struct {
			Name        string          `json:"name"`
			Description string          `json:"description"`
			InputSchema json.RawMessage `json:"inputSchema"`
		} `json:"tools"`
	} `json:"result"`
}

type textPart struct {
	Text string `json:"text"`
}

func joinText(parts []textPart) string {
	text := ""
	for _, part := range parts {
		text += part.Text
	}
	return text
}

// mcpClient speaks the first era of MCP.
type mcpClient struct {
	transport transport
	lastID    atomic.Int64
}

func newMCPClient(server kit.Server) (*mcpClient, error) {
	if server.URL != "" {
		return &mcpClient{transport: newHTTPTransport(server.URL)}, nil
	}
	stdio, err := newStdioTransport(server)
	return &mcpClient{transport: stdio}, err
}

func (c *mcpClient) initialize(ctx context.Context) error {
	_, err := c.request(ctx, "initialize", map[string]any{
		"protocolVersion": mcpVersion,
		"capabilities":    struct{}{},
		"clientInfo":      map[string]string{"name": "tare-baseline", "version": "1"},
	})
	if err != nil {
		return err
	}
	return c.notify(ctx, "notifications/initialized", nil)
}

func (c *mcpClient) listTools(ctx context.Context) ([]function, error) {
	var tools []function
	params := map[string]string{}
	for {
		page, err := c.request(ctx, "tools/list", params)
		if err != nil {
			return nil, err
		}
		for _, tool := range page.Result.Tools {
			tools = append(tools, function{tool.Name, tool.Description, tool.InputSchema})
		}
		if page.Result.NextCursor == "" {
			return tools, nil
		}
		params["cursor"] = page.Result.NextCursor
	}
}

func (c *mcpClient) callTool(ctx context.Context, name, arguments string) (string, error) {
	reply, err := c.request(ctx, "tools/call", struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments,omitempty"`
	}{name, json.RawMessage(arguments)})
	return joinText(reply.Result.Content), err
}

func (c *mcpClient) request(ctx context.Context, method string, params any) (rpcReply, error) {
	id := c.lastID.Add(1)
	reply, err := c.transport.send(ctx, rpcRequest{"2.0", id, method, params})
	if err != nil && ctx.Err() != nil {
		// The caller needs the cancellation as its error, whether or not the server hears of it.
		_ = c.notify(context.WithoutCancel(ctx), "notifications/cancelled", map[string]any{"requestId": id})
	}
	if err == nil && reply.Error != nil {
		err = reply.Error
	}
	return reply, err
}

func (c *mcpClient) notify(ctx context.Context, method string, params any) error {
	_, err := c.transport.send(ctx, rpcRequest{JSONRPC: "2.0", Method: method, Params: params})
	return err
}
