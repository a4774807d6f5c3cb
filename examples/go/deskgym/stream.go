package deskgym

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	pb "agent/gen/deskgym/v1"
)

// Far under the service's limits: a crowd then moves as several batches, and both ends stay busy.
const (
	batchCalls = 64
	batchBytes = 1 << 20
)

// stream is one Batch call. It sends whatever is waiting, with no timer, and hands out the results.
type stream struct {
	retired atomic.Bool // It has ended, or the service is draining it.
	unsent  chan sizedCall
	ended   chan struct{}
	cause   error // Set before ended is closed.

	mutex   sync.Mutex
	lastID  uint64
	waiting map[uint64]chan *pb.Result
}

type sizedCall struct {
	call  *pb.Call
	bytes int
}

func openStream(ctx context.Context, env pb.EnvServiceClient) *stream {
	s := &stream{
		unsent:  make(chan sizedCall, 16*batchCalls),
		ended:   make(chan struct{}),
		waiting: map[uint64]chan *pb.Result{},
	}
	go func() {
		s.cause = s.run(ctx, env)
		s.retired.Store(true)
		close(s.ended)
	}()
	return s
}

// ask makes one try at a call. ctx must have a deadline.
func (s *stream) ask(ctx context.Context, call *pb.Call, bytes int) (*pb.Result, error) {
	answer := make(chan *pb.Result, 1)
	s.mutex.Lock()
	s.lastID++
	id := s.lastID
	s.waiting[id] = answer
	s.mutex.Unlock()

	deadline, _ := ctx.Deadline()
	left := min(max(time.Until(deadline), time.Millisecond), time.Hour)
	try := &pb.Call{Id: id, TimeoutMs: uint32(left.Milliseconds()), Traceparent: call.Traceparent, Request: call.Request}
	for unsent := s.unsent; ; {
		select {
		case unsent <- sizedCall{try, bytes}:
			unsent = nil
		case result := <-answer:
			if failure := result.GetError(); failure != nil {
				hint := time.Duration(failure.GetRetryAfterMs()) * time.Millisecond
				return nil, &Error{failure.Reason, failure.Message, hint}
			}
			return result, nil
		case <-s.ended:
			if len(answer) == 0 {
				return nil, s.cause
			}
		case <-ctx.Done():
			s.take(id)
			return nil, ctx.Err()
		}
	}
}

func (s *stream) take(id uint64) chan *pb.Result {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	answer := s.waiting[id]
	delete(s.waiting, id)
	return answer
}

func (s *stream) run(ctx context.Context, env pb.EnvServiceClient) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	wire, err := env.Batch(ctx)
	if err != nil {
		return err
	}
	go func() {
		// Recv gives the cause of whatever makes Send fail.
		for batch := s.nextBatch(); batch != nil && wire.Send(batch) == nil; batch = s.nextBatch() {
		}
	}()
	for {
		batch, err := wire.Recv()
		if err != nil {
			return err
		}
		if batch.Draining {
			s.retired.Store(true)
		}
		for _, result := range batch.Results {
			if answer := s.take(result.Id); answer != nil {
				answer <- result
			}
		}
	}
}

// nextBatch waits for a call, and adds those that follow at once. It gives nil at the end.
func (s *stream) nextBatch() *pb.BatchRequest {
	batch, bytes := &pb.BatchRequest{}, 0
	for len(batch.Calls) < batchCalls && bytes < batchBytes {
		if len(batch.Calls) > 0 && len(s.unsent) == 0 {
			runtime.Gosched() // Agents that were answered together are about to call again.
			if len(s.unsent) == 0 {
				break
			}
		}
		select {
		case next := <-s.unsent:
			batch.Calls, bytes = append(batch.Calls, next.call), bytes+next.bytes
		case <-s.ended:
			return nil
		}
	}
	return batch
}
