package main

import (
	"fmt"
	"regexp"
	"slices"

	pb "agent/gen/deskgym/v1"
)

var (
	quoted = regexp.MustCompile(`"([^"]+)"`)
	order  = regexp.MustCompile(`Order (\w+)`)
)

// act is the part to replace with your own agent. It gives nil to stop.
func act(observation *pb.Observation) *pb.Action {
	switch seen := observation.GetFamily().(type) {
	case *pb.Observation_Inbox:
		return &pb.Action{Family: &pb.Action_Inbox{Inbox: replyToNext(seen.Inbox)}}
	case *pb.Observation_Tasks:
		return &pb.Action{Family: &pb.Action_Tasks{Tasks: addQuoted(seen.Tasks)}}
	case *pb.Observation_Life:
		return &pb.Action{Family: &pb.Action_Life{Life: planInOrder(seen.Life)}}
	case *pb.Observation_Tools:
		if call := refundIfRecent(seen.Tools); call != nil {
			return &pb.Action{Family: &pb.Action_Tools{Tools: call}}
		}
		return nil
	}
	panic("this family is newer than the stubs")
}

func replyToNext(seen *pb.InboxObservation) *pb.InboxAction {
	next := slices.IndexFunc(seen.Inbox, func(email *pb.InboxEmail) bool { return !email.Handled })
	return &pb.InboxAction{Type: pb.InboxActionType_INBOX_ACTION_TYPE_REPLY, EmailId: seen.Inbox[next].Id}
}

func addQuoted(seen *pb.TasksObservation) *pb.TasksAction {
	if titles := quoted.FindAllStringSubmatch(seen.Request, -1); int(seen.Step) < len(titles) {
		return &pb.TasksAction{Command: pb.TasksCommand_TASKS_COMMAND_ADD, Title: titles[seen.Step][1]}
	}
	return &pb.TasksAction{Command: pb.TasksCommand_TASKS_COMMAND_LIST}
}

func planInOrder(seen *pb.LifeObservation) *pb.LifeAction {
	action := &pb.LifeAction{Content: new("Here is the plan. Keep Sunday evening free to rest.")}
	for n := range min(len(seen.PendingTasks), len(seen.AvailableTimeBlocks)) {
		block := seen.AvailableTimeBlocks[n]
		entry := &pb.LifeEntry{TaskId: seen.PendingTasks[n].TaskId, Day: block.Day, TimeBlock: block.TimeBlock}
		action.ScheduledTasks = append(action.ScheduledTasks, entry)
	}
	return action
}

// refundIfRecent plays shop/refunds. It walks away from a late order, which it ought to refuse.
func refundIfRecent(seen *pb.ToolObservation) *pb.ToolCall {
	id := order.FindStringSubmatch(seen.Instructions)
	if id == nil {
		return nil
	}
	if seen.Step == 0 {
		return &pb.ToolCall{Tool: "look_up", Arguments: fmt.Sprintf(`{"order_id": "%s"}`, id[1])}
	}
	var cents, days int
	if _, err := fmt.Sscanf(seen.Message, "%d cents, %d days", &cents, &days); err != nil || days > 30 {
		return nil
	}
	return &pb.ToolCall{Tool: "settle", Arguments: fmt.Sprintf(`{"cents": %d}`, cents)}
}
