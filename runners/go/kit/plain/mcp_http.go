package plain

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const sessionHeader = "Mcp-Session-Id"

// httpTransport is streamable HTTP. Only initialize writes to header, before any run reads it.
type httpTransport struct {
	url    string
	header http.Header
}

func newHTTPTransport(url string) *httpTransport {
	return &httpTransport{url, http.Header{"Accept": {"application/json, text/event-stream"}}}
}

func (t *httpTransport) send(ctx context.Context, request rpcRequest) (rpcReply, error) {
	var reply rpcReply
	response, err := post(ctx, t.url, t.header, request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()

	switch {
	case request.ID == 0:
		_, err = io.Copy(io.Discard, response.Body)
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream"):
		err = readEvents(response.Body, func(event rpcReply) error {
			if event.Method == "" {
				reply = event
			}
			return nil
		})
	default:
		err = readJSON(response.Body, &reply)
	}
	if err == nil && reply.ID != request.ID {
		err = fmt.Errorf("the server did not answer %s", request.Method)
	}

	if request.Method == "initialize" {
		t.header.Set("Mcp-Protocol-Version", reply.Result.ProtocolVersion)
		if session := response.Header.Get(sessionHeader); session != "" {
			t.header.Set(sessionHeader, session)
		}
	}
	return reply, err
}

func (t *httpTransport) close() error {
	if t.header.Get(sessionHeader) == "" {
		return nil
	}
	request, err := http.NewRequest(http.MethodDelete, t.url, nil)
	if err != nil {
		return err
	}
	request.Header = t.header
	response, err := httpClient.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
