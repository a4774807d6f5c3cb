// Agent plays one episode of each scenario that it is given.
package main

//go:generate buf generate

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"os"

	pb "agent/gen/deskgym/v1"
)

const seed = 7

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: agent SCENARIO...")
	}
	conn, err := connect(cmp.Or(os.Getenv("DESKGYM_ADDRESS"), "127.0.0.1:50051"), os.Getenv("DESKGYM_TOKEN"))
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	for _, scenario := range os.Args[1:] {
		if err := play(context.Background(), pb.NewEnvServiceClient(conn), scenario); err != nil {
			log.Fatal(err)
		}
	}
}

func play(ctx context.Context, env pb.EnvServiceClient, scenario string) error {
	// Our own id makes a repeated reset safe, as the index does for a repeated step.
	id := rand.Text()
	start, err := env.Reset(ctx, &pb.ResetRequest{Scenario: scenario, Seed: seed, EpisodeId: id})
	if err != nil {
		return err
	}
	observation := start.GetEpisode().GetObservation()
	for index := int32(0); ; index++ {
		step, err := env.Step(ctx, &pb.StepRequest{EpisodeId: id, Index: &index, Action: act(observation)})
		if err != nil {
			return err
		}
		grade := step.GetGrade()
		fmt.Println(scenario, "step", index, "reward", grade.GetReward(), "score", grade.GetScore())
		if grade.GetTerminated() || step.GetTruncated() {
			break
		}
		observation = step.GetObservation()
	}
	_, err = env.CloseEpisode(ctx, &pb.CloseEpisodeRequest{EpisodeId: id})
	return err
}
