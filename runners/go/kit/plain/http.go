package plain

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
)

// The default pool keeps two idle connections, so that concurrent runs would dial for each request.
// Go sets TCP_NODELAY by itself.
var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 512}}

// post sends payload as JSON. The caller closes the body, unless there is an error.
func post(ctx context.Context, url string, header http.Header, payload any) (*http.Response, error) {
	body, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Header, header)
	request.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		detail, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s: %s", response.Status, detail)
	}
	return response, nil
}

func bearer(key string) http.Header {
	return http.Header{"Authorization": {"Bearer " + key}}
}

// readJSON reads to the end, which frees the connection for the next request.
func readJSON(body io.Reader, into any) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// readEvents parses the data of every server-sent event, to the end of the stream.
func readEvents[T any](body io.Reader, handle func(T) error) error {
	lines := newLineScanner(body)
	var data []byte
	for lines.Scan() {
		line := lines.Bytes()
		if value, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			data = append(data, bytes.TrimSpace(value)...)
		}
		if len(line) > 0 || len(data) == 0 {
			continue
		}
		if string(data) != "[DONE]" {
			var event T
			if err := json.Unmarshal(data, &event); err != nil {
				return err
			}
			if err := handle(event); err != nil {
				return err
			}
		}
		data = data[:0]
	}
	return lines.Err()
}

func newLineScanner(input io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, math.MaxInt)
	return lines
}

// remoteError is an error object of the model API or of JSON-RPC.
type remoteError struct {
	Message string `json:"message"`
}

func (e *remoteError) Error() string { return e.Message }
