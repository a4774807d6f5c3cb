import dev.deskgym.v1.*;
import java.util.Optional;
import java.util.regex.Pattern;

/** The part to replace with your own agent. */
final class Policy {
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]+)\"");
  private static final Pattern ORDER = Pattern.compile("Order (\\w+)");
  private static final Pattern FOUND = Pattern.compile("(\\d+) cents, (\\d+) days");

  /** Gives nothing to stop. */
  static Optional<Action> act(Observation observation) {
    var action = Action.newBuilder();
    return switch (observation.getFamilyCase()) {
      case INBOX -> Optional.of(action.setInbox(replyToNext(observation.getInbox())).build());
      case TASKS -> Optional.of(action.setTasks(addQuoted(observation.getTasks())).build());
      case LIFE -> Optional.of(action.setLife(planInOrder(observation.getLife())).build());
      case TOOLS -> refundIfRecent(observation.getTools());
      default -> throw new IllegalStateException("this family is newer than the stubs");
    };
  }

  private static InboxAction.Builder replyToNext(InboxObservation seen) {
    var next = seen.getInboxList().stream().filter(email -> !email.getHandled()).findFirst();
    return InboxAction.newBuilder()
        .setType(InboxActionType.INBOX_ACTION_TYPE_REPLY)
        .setEmailId(next.orElseThrow().getId());
  }

  private static TasksAction.Builder addQuoted(TasksObservation seen) {
    var action = TasksAction.newBuilder();
    var title = QUOTED.matcher(seen.getRequest()).results().skip(seen.getStep()).findFirst();
    return title.isPresent()
        ? action.setCommand(TasksCommand.TASKS_COMMAND_ADD).setTitle(title.get().group(1))
        : action.setCommand(TasksCommand.TASKS_COMMAND_LIST);
  }

  private static LifeAction.Builder planInOrder(LifeObservation seen) {
    var action = LifeAction.newBuilder();
    action.setContent("Here is the plan. Keep Sunday evening free to rest.");
    int count = Math.min(seen.getPendingTasksCount(), seen.getAvailableTimeBlocksCount());
    for (int n = 0; n < count; n++) {
      var block = seen.getAvailableTimeBlocks(n);
      action
          .addScheduledTasksBuilder()
          .setTaskId(seen.getPendingTasks(n).getTaskId())
          .setDay(block.getDay())
          .setTimeBlock(block.getTimeBlock());
    }
    return action;
  }

  /** Plays shop/refunds. It walks away from a late order, which it ought to refuse. */
  private static Optional<Action> refundIfRecent(ToolObservation seen) {
    var order = ORDER.matcher(seen.getInstructions());
    if (seen.getStep() == 0 && order.find()) {
      return call("look_up", "{\"order_id\": \"" + order.group(1) + "\"}");
    }
    var found = FOUND.matcher(seen.getMessage());
    if (found.find() && Integer.parseInt(found.group(2)) <= 30) {
      return call("settle", "{\"cents\": " + found.group(1) + "}");
    }
    return Optional.empty();
  }

  private static Optional<Action> call(String tool, String arguments) {
    var call = ToolCall.newBuilder().setTool(tool).setArguments(arguments);
    return Optional.of(Action.newBuilder().setTools(call).build());
  }
}
