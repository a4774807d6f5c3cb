// Package deskgym plays episodes. Calls from all goroutines share batches, and are retried safely.
package deskgym

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "agent/gen/deskgym/v1"
)

const (
	maxCallBytes  = 1 << 20
	maxReplyBytes = 128 << 20
)

// Error is the service's answer to a call that failed.
type Error struct {
	Reason     pb.ErrorReason
	Message    string
	RetryAfter time.Duration
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %s", e.Reason, e.Message) }

// Client is safe for concurrent use. One serves a whole process.
type Client struct {
	options Options
	conn    *grpc.ClientConn
	life    context.Context // of the streams
	end     context.CancelFunc

	mutex  sync.Mutex
	stream *stream
}

// New gives a client, which connects at its first call.
func New(options Options) (*Client, error) {
	security := insecure.NewCredentials()
	if options.TLS != nil {
		security = credentials.NewTLS(options.TLS)
	}
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = 100*time.Millisecond, time.Second
	conn, err := grpc.NewClient(options.Address,
		grpc.WithTransportCredentials(security),
		grpc.WithDisableServiceConfig(),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 20 * time.Second}),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 10 * time.Second}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReplyBytes)))
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.Background())
	if options.Token != "" {
		life = metadata.AppendToOutgoingContext(life, "authorization", "Bearer "+options.Token)
	}
	return &Client{options: options, conn: conn, life: life, end: end}, nil
}

// Close fails the calls that still wait. It closes no episode.
func (c *Client) Close() error {
	c.end()
	return c.conn.Close()
}

// Call sends any request of the protocol, again and again while its failure may pass.
func (c *Client) Call(ctx context.Context, call *pb.Call) (*pb.Result, error) {
	// In a batch, a call that can't be encoded would end the stream for all the others.
	encoded, err := proto.Marshal(call)
	if err != nil {
		return nil, err
	}
	size := len(encoded)
	if size > maxCallBytes {
		return nil, fmt.Errorf("a call may have %d bytes, and this has %d", maxCallBytes, size)
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.options.Timeout, time.Minute))
	defer cancel()
	var last error
	for pause := 25 * time.Millisecond; ctx.Err() == nil; pause = min(2*pause, time.Second) {
		result, err := c.liveStream().ask(ctx, call, size)
		if err == nil {
			return result, nil
		}
		if ctx.Err() != nil {
			break
		}
		hint, passing := mayPass(err)
		if !passing || c.life.Err() != nil {
			return nil, err
		}
		if last = err; c.options.OnRetry != nil {
			c.options.OnRetry(err)
		}
		wait := max(pause, hint)
		select {
		case <-time.After(wait + rand.N(wait/2)):
		case <-ctx.Done():
		}
	}
	return nil, errors.Join(fmt.Errorf("no answer in time: %w", ctx.Err()), last)
}

func (c *Client) liveStream() *stream {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.stream == nil || c.stream.retired.Load() {
		c.stream = openStream(c.life, pb.NewEnvServiceClient(c.conn))
	}
	return c.stream
}

// mayPass tells whether another try can help, and how long the service asks us to wait first.
func mayPass(err error) (time.Duration, bool) {
	if failure, ok := errors.AsType[*Error](err); ok {
		switch failure.Reason {
		case pb.ErrorReason_ERROR_REASON_SERVICE_UNAVAILABLE,
			pb.ErrorReason_ERROR_REASON_GRADER_UNAVAILABLE,
			pb.ErrorReason_ERROR_REASON_GRADER_MISMATCH,
			pb.ErrorReason_ERROR_REASON_STORE_UNAVAILABLE,
			pb.ErrorReason_ERROR_REASON_JUDGE_UNAVAILABLE,
			pb.ErrorReason_ERROR_REASON_ENVIRONMENT_UNAVAILABLE,
			pb.ErrorReason_ERROR_REASON_OVERLOADED:
			return failure.RetryAfter, true
		}
		return 0, false
	}
	code := status.Code(err) // The stream has ended.
	return 0, code != codes.Unauthenticated && code != codes.PermissionDenied && code != codes.Unimplemented
}
