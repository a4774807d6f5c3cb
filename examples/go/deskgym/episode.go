package deskgym

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	pb "agent/gen/deskgym/v1"
)

// Episode belongs to one goroutine at a time.
type Episode struct {
	ID          string
	Observation *pb.Observation // The latest, whole. A step may change it in place: clone it to keep it.
	Steps       int32
	Done        bool
	client      *Client
}

// Reset starts an episode. Our own id makes that safe to repeat, as the index does for a step.
func (c *Client) Reset(ctx context.Context, scenario string, seed uint64, split pb.Split) (*Episode, error) {
	id := fmt.Sprintf("%011x%s", time.Now().UnixMilli(), rand.Text()) // Ids in order are cheaper to store.
	request := &pb.ResetRequest{Scenario: scenario, Seed: seed, Split: split, EpisodeId: id}
	result, err := c.Call(ctx, &pb.Call{Request: &pb.Call_Reset_{Reset_: request}})
	if err != nil {
		return nil, err
	}
	return &Episode{ID: request.EpisodeId, Observation: result.GetReset_().GetEpisode().GetObservation(), client: c}, nil
}

// Step takes an action. If no answer came in time, it may have been taken: send the same one again.
func (e *Episode) Step(ctx context.Context, action *pb.Action) (*pb.Grade, error) {
	request := &pb.StepRequest{EpisodeId: e.ID, Index: new(e.Steps), Action: action, AcceptChange: true}
	result, err := e.client.Call(ctx, &pb.Call{Request: &pb.Call_Step{Step: request}})
	if err != nil {
		return nil, err
	}
	step := result.GetStep()
	if change := step.GetInboxChange(); change != nil {
		apply(change, e.Observation.GetInbox())
	} else {
		if before, after := e.Observation.GetTools(), step.GetObservation().GetTools(); after != nil {
			after.Instructions, after.Tools = before.Instructions, before.Tools // They are sent once.
		}
		e.Observation = step.GetObservation()
	}
	e.Steps++
	e.Done = step.GetGrade().GetTerminated() || step.GetTruncated()
	return step.GetGrade(), nil
}

// Finish says that the agent stops, which in a tool environment is a last step.
// It gives nil for the other families, and if the episode has ended.
func (e *Episode) Finish(ctx context.Context) (*pb.Grade, error) {
	if e.Done || e.Observation.GetTools() == nil {
		return nil, nil
	}
	return e.Step(ctx, &pb.Action{Family: &pb.Action_Tools{Tools: &pb.ToolCall{Tool: "<finish>"}}})
}

// Close frees the episode.
func (e *Episode) Close(ctx context.Context) error {
	request := &pb.CloseEpisodeRequest{EpisodeId: e.ID}
	_, err := e.client.Call(ctx, &pb.Call{Request: &pb.Call_CloseEpisode{CloseEpisode: request}})
	return err
}

func apply(change *pb.InboxChange, seen *pb.InboxObservation) {
	seen.Message, seen.Time, seen.TotalReward, seen.Done = change.Message, change.Time, change.TotalReward, change.Done
	seen.Step++
	seen.StepsRemaining--
	for place, urgency := range change.Urgency {
		seen.Inbox[place].Urgency = urgency
	}
	if place := change.HandledPlace; place != nil {
		seen.Inbox[*place].Handled, seen.Inbox[*place].ActionTaken = true, new(change.ActionTaken)
	}
	if place := change.CompletedPlace; place != nil {
		goal := seen.Goals[*place]
		goal.Completed = true
		seen.PendingGoals = slices.DeleteFunc(seen.PendingGoals, func(g *pb.InboxGoal) bool { return g.Id == goal.Id })
	}
	if change.Booked != nil {
		seen.Calendar = append(seen.Calendar, change.Booked)
		if seen.FreeSlots != nil {
			*seen.FreeSlots--
		}
	}
}
