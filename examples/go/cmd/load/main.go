// Load drives the speed benchmark: many agents replay recorded episodes, and check every reward.
//
// It reads the episodes as JSON from standard input. It prints a line when it starts to count,
// one when it stops, and then its figures as JSON. Any error or wrong reward ends it with 1.
// DESKGYM_ADDRESS may name several replicas, with commas. They get equal shares of the agents.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"agent/deskgym"
	pb "agent/gen/deskgym/v1"
)

type script struct {
	Scenario string
	Seed     uint64
	Steps    []struct {
		Action action
		Reward float64
	}
}

type action struct{ *pb.Action }

func (a *action) UnmarshalJSON(data []byte) error {
	a.Action = &pb.Action{}
	return protojson.Unmarshal(data, a.Action)
}

// agent replays one script after another, each as an episode of its own.
type agent struct {
	client     *deskgym.Client
	nextScript func() *script
	script     *script
	episode    *deskgym.Episode
	read       float64 // A sum over all that it was shown, so that the reading is really done.
	latencies  []time.Duration
}

var ctx = context.Background()

func main() {
	log.SetFlags(0)
	count := flag.Int("agents", 256, "agents at once")
	warmUp := flag.Duration("warm-up", time.Second, "time before steps count")
	duration := flag.Duration("for", 5*time.Second, "time in which steps count")
	flag.Parse()
	var scripts []script
	check(json.NewDecoder(os.Stdin).Decode(&scripts))
	options, err := deskgym.OptionsFromEnv()
	check(err)
	var clients []*deskgym.Client
	for _, options.Address = range strings.Split(options.Address, ",") {
		client, err := deskgym.New(options)
		check(err)
		defer client.Close()
		clients = append(clients, client)
	}

	var played atomic.Int64
	nextScript := func() *script { return &scripts[int(played.Add(1))%len(scripts)] }
	for range scripts {
		(&agent{client: clients[0], nextScript: nextScript}).checkObservations()
	}
	var all sync.WaitGroup
	agents := make([]agent, *count)
	for n := range agents {
		agents[n] = agent{client: clients[n%len(clients)], nextScript: nextScript}
		all.Go(agents[n].sitDown)
	}
	all.Wait()

	opens := time.Now().Add(*warmUp)
	closes := opens.Add(*duration)
	for n := range agents {
		all.Go(func() { agents[n].play(opens, closes) })
	}
	time.Sleep(time.Until(opens))
	fmt.Println("counting")
	time.Sleep(time.Until(closes))
	fmt.Println("counted")
	all.Wait()
	report(agents)
}

// checkObservations plays an episode, and compares what the client pieces together with the whole.
func (a *agent) checkObservations() {
	a.reset()
	request := &pb.Call_GetEpisode{GetEpisode: &pb.GetEpisodeRequest{EpisodeId: a.episode.ID}}
	for range a.script.Steps {
		a.step()
		result, err := a.client.Call(ctx, &pb.Call{Request: request})
		check(err)
		if whole := result.GetGetEpisode().GetEpisode().GetObservation(); !proto.Equal(whole, a.episode.Observation) {
			log.Fatalf("wrong observation: %v, not %v", a.episode.Observation, whole)
		}
	}
	check(a.episode.Close(ctx))
}

// sitDown plays part of an episode, so that the episodes don't all end together.
func (a *agent) sitDown() {
	a.reset()
	for range rand.N(len(a.script.Steps)) {
		a.step()
	}
}

func (a *agent) play(opens, closes time.Time) {
	for time.Now().Before(closes) {
		if int(a.episode.Steps) == len(a.script.Steps) {
			check(a.episode.Close(ctx))
			a.reset()
		}
		began := time.Now()
		a.step()
		if ended := time.Now(); ended.After(opens) && ended.Before(closes) {
			a.latencies = append(a.latencies, ended.Sub(began))
		}
	}
	check(a.episode.Close(ctx))
}

func (a *agent) reset() {
	var err error
	a.script = a.nextScript()
	a.episode, err = a.client.Reset(ctx, a.script.Scenario, a.script.Seed, pb.Split_SPLIT_TRAIN)
	check(err)
	a.readEmails()
}

func (a *agent) step() {
	recorded := a.script.Steps[a.episode.Steps]
	grade, err := a.episode.Step(ctx, recorded.Action.Action)
	check(err)
	if grade.GetReward() != recorded.Reward {
		log.Fatalf("wrong reward in %s: %v, not %v", a.script.Scenario, grade.GetReward(), recorded.Reward)
	}
	a.readEmails()
}

func (a *agent) readEmails() {
	for _, email := range a.episode.Observation.GetInbox().GetInbox() {
		a.read += float64(len(email.Subject)+len(email.Body)) + email.Urgency
		if email.Handled {
			a.read++
		}
	}
}

func report(agents []agent) {
	var latencies []time.Duration
	for _, each := range agents {
		latencies = append(latencies, each.latencies...)
	}
	steps := len(latencies)
	if steps == 0 {
		log.Fatal("no step was answered while steps counted")
	}
	slices.Sort(latencies)
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{
		"steps":  steps,
		"p50_ms": 1000 * latencies[steps/2].Seconds(),
		"p99_ms": 1000 * latencies[steps*99/100].Seconds(),
	}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
