package polite

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// pace waits for the origin's next turn and takes it. Turns are not booked
// ahead, so a caller that gives up costs the others nothing.
func (c *Client) pace(ctx context.Context, url string, v Verdict) error {
	origin := v.Robots.Origin
	q := c.queues.join(origin)
	defer c.queues.leave(origin, q)
	patience, cancel := nearDeadline(ctx)
	defer cancel()
	select {
	case q.head <- struct{}{}:
		defer func() { <-q.head }()
	case <-patience.Done():
		return c.gaveUp(patience, url, v.Delay)
	}
	for ctx.Err() == nil {
		// The file may have changed during the wait.
		v, err := c.Check(ctx, url)
		if err != nil || v.Delay == 0 {
			return err
		}
		wait := c.turns.Take(c.key(origin, "turn"), v.Delay, 1)
		if wait <= 0 {
			return nil
		}
		at := c.clock.Now().Add(wait)
		if v.Delay > c.options.MaxDelay {
			return &RetryError{url, at, fmt.Errorf("%w: %v", ErrLongDelay, v.Delay)}
		}
		if deadline, ok := patience.Deadline(); ok && deadline.Before(at) {
			return &RetryError{url, at, context.DeadlineExceeded}
		}
		select {
		case <-c.clock.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// nearDeadline returns a context that ends just before ctx. Once its own
// deadline has passed, an http.Client hides our error behind one of its own.
func nearDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithDeadline(ctx, deadline.Add(-min(time.Until(deadline)/10, 100*time.Millisecond)))
	}
	return ctx, func() {}
}

// gaveUp returns the error for a wait that ctx ended.
func (c *Client) gaveUp(ctx context.Context, url string, retryIn time.Duration) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return &RetryError{url, c.clock.Now().Add(retryIn), ctx.Err()}
	}
	return ctx.Err()
}

// queues lines up the callers that wait for each origin, so that they go in
// order and only the first asks the store.
type queues struct {
	mu       sync.Mutex
	byOrigin map[string]*queue
}

type queue struct {
	head    chan struct{}
	members int
}

func (qs *queues) join(origin string) *queue {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if qs.byOrigin == nil {
		qs.byOrigin = map[string]*queue{}
	}
	q := qs.byOrigin[origin]
	if q == nil {
		q = &queue{head: make(chan struct{}, 1)}
		qs.byOrigin[origin] = q
	}
	q.members++
	return q
}

func (qs *queues) leave(origin string, q *queue) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q.members--; q.members == 0 {
		delete(qs.byOrigin, origin)
	}
}
