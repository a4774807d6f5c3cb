package main

import (
	"context"
	"log"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// connect gives a connection on which every call sends the token, and is retried for a minute.
func connect(address, token string) (*grpc.ClientConn, error) {
	authorize := func(ctx context.Context, method string, request, reply any,
		conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
		return retry(ctx, func(ctx context.Context) error {
			return invoke(ctx, method, request, reply, conn, options...)
		})
	}
	reconnect := backoff.DefaultConfig
	reconnect.MaxDelay = time.Second // It would grow to two minutes.
	return grpc.NewClient(address,
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 20 * time.Second}),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second}),
		grpc.WithUnaryInterceptor(authorize))
}

// retry stands in for gRPC's own retries, which stop at five attempts: too few for a restart.
func retry(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := call(ctx)
		code := status.Code(err)
		passing := code == codes.Unavailable || code == codes.ResourceExhausted || code == codes.Canceled
		if !passing || ctx.Err() != nil {
			return err
		}
		log.Print("retrying: ", err)
		time.Sleep(pause/2 + rand.N(pause/2))
	}
}
