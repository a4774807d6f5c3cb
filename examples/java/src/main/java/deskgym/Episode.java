package deskgym;

import dev.deskgym.v1.Action;
import dev.deskgym.v1.Call;
import dev.deskgym.v1.CloseEpisodeRequest;
import dev.deskgym.v1.Grade;
import dev.deskgym.v1.Observation;
import dev.deskgym.v1.ResetRequest;
import dev.deskgym.v1.Split;
import dev.deskgym.v1.StepRequest;
import dev.deskgym.v1.ToolCall;
import java.util.Optional;
import java.util.UUID;

/** An episode belongs to one thread at a time. */
public final class Episode {
  // Our own id makes a repeated reset safe, as the index does for a repeated step.
  // Ids in order are cheaper to store.
  public final String id = Long.toHexString(System.currentTimeMillis()) + UUID.randomUUID();
  private final Client client;
  private Observation observation;
  private int steps;
  private boolean done;

  private Episode(Client client) {
    this.client = client;
  }

  public static Episode reset(Client client, String scenario, long seed, Split split)
      throws InterruptedException {
    var episode = new Episode(client);
    var request = ResetRequest.newBuilder().setScenario(scenario).setSeed(seed).setSplit(split);
    var result = client.call(Call.newBuilder().setReset(request.setEpisodeId(episode.id)).build());
    episode.observation = result.getReset().getEpisode().getObservation();
    return episode;
  }

  /** Takes an action. If no answer came in time, it may have been taken: send the same again. */
  public Grade step(Action action) throws InterruptedException {
    var request = StepRequest.newBuilder().setEpisodeId(id).setIndex(steps).setAction(action);
    var step = client.call(Call.newBuilder().setStep(request).build()).getStep();
    var seen = step.getObservation().toBuilder();
    if (seen.hasTools()) {
      var before = observation.getTools(); // Its instructions and tools are sent once.
      seen.getToolsBuilder()
          .setInstructions(before.getInstructions())
          .addAllTools(before.getToolsList());
    }
    observation = seen.build();
    steps++;
    done = step.getGrade().getTerminated() || step.getTruncated();
    return step.getGrade();
  }

  /**
   * Says that the agent stops, which in a tool environment is a last step. It gives nothing for the
   * other families, and if the episode has ended.
   */
  public Optional<Grade> finish() throws InterruptedException {
    if (done || !observation.hasTools()) {
      return Optional.empty();
    }
    var stop = ToolCall.newBuilder().setTool("<finish>");
    return Optional.of(step(Action.newBuilder().setTools(stop).build()));
  }

  /** Frees the episode. */
  public void close() throws InterruptedException {
    var request = CloseEpisodeRequest.newBuilder().setEpisodeId(id);
    client.call(Call.newBuilder().setCloseEpisode(request).build());
  }

  public Observation observation() {
    return observation;
  }

  public int steps() {
    return steps;
  }

  public boolean isDone() {
    return done;
  }
}
