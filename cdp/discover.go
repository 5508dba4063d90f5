// Package cdp is a small Chrome DevTools Protocol client. It attaches to pages
// that exist, and has no way to create, navigate or close one.
package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	discoveryTimeout  = 5 * time.Second
	maxDiscoveryBytes = 16 << 20
)

// ErrUnreachable means that nothing at the address answers as a CDP endpoint.
var ErrUnreachable = errors.New("no CDP endpoint")

// The endpoint is access to the account, so its traffic never takes a proxy.
var direct = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// Target is a page, frame or worker of the browser.
type Target struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	URL  string `json:"url"`
}

// Targets lists what the browser at address (host:port) has open.
func Targets(ctx context.Context, address string) (targets []Target, err error) {
	limited, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(limited, http.MethodGet, "http://"+address+"/json", nil)
	if err != nil {
		return nil, err
	}
	response, err := direct.Do(request)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%w at %s: %w", ErrUnreachable, address, errors.Unwrap(err))
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%w at %s: it answers %s", ErrUnreachable, address, response.Status)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxDiscoveryBytes)).Decode(&targets); err != nil {
		return nil, fmt.Errorf("%w at %s: its answer is not a list of targets: %w", ErrUnreachable, address, err)
	}
	return targets, nil
}
