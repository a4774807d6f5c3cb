// Agent plays one episode of each scenario that it is given, all at once, with seeds from 0.
package main

//go:generate buf generate

import (
	"context"
	"fmt"
	"log"
	"os"
	"sync"

	"agent/deskgym"
	pb "agent/gen/deskgym/v1"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: agent SCENARIO...")
	}
	options, err := deskgym.OptionsFromEnv()
	if err != nil {
		log.Fatal(err)
	}
	options.OnRetry = func(err error) { log.Print("retrying: ", err) }
	client, err := deskgym.New(options)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	var agents sync.WaitGroup
	for seed, scenario := range os.Args[1:] {
		agents.Go(func() {
			if err := play(context.Background(), client, scenario, uint64(seed)); err != nil {
				log.Fatal(err)
			}
		})
	}
	agents.Wait()
}

func play(ctx context.Context, client *deskgym.Client, scenario string, seed uint64) error {
	episode, err := client.Reset(ctx, scenario, seed, pb.Split_SPLIT_TRAIN)
	if err != nil {
		return err
	}
	for !episode.Done {
		var grade *pb.Grade
		if action := act(episode.Observation); action != nil {
			grade, err = episode.Step(ctx, action)
		} else {
			grade, err = episode.Finish(ctx)
		}
		if err != nil {
			return err
		}
		if grade == nil {
			break
		}
		fmt.Println(scenario, "seed", seed, "step", episode.Steps-1, "reward", grade.GetReward(), "score", grade.GetScore())
	}
	return episode.Close(ctx)
}
