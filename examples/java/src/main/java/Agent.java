import dev.deskgym.v1.CloseEpisodeRequest;
import dev.deskgym.v1.ResetRequest;
import dev.deskgym.v1.StepRequest;
import io.grpc.StatusRuntimeException;
import java.util.UUID;

/** Plays one episode of each scenario that it is given. */
public final class Agent {
  private static final long SEED = 7;

  public static void main(String[] scenarios) throws InterruptedException {
    if (scenarios.length == 0) {
      System.err.println("usage: Agent SCENARIO...");
      System.exit(1);
    }
    var address = System.getenv().getOrDefault("DESKGYM_ADDRESS", "127.0.0.1:50051");
    var token = System.getenv().getOrDefault("DESKGYM_TOKEN", "");
    try (var connection = new Connection(address, token)) {
      for (var scenario : scenarios) {
        play(connection, scenario);
      }
    } catch (StatusRuntimeException error) {
      System.err.println(error.getMessage());
      System.exit(1);
    }
  }

  private static void play(Connection connection, String scenario) throws InterruptedException {
    // Our own id makes a repeated reset safe, as the index does for a repeated step.
    var id = UUID.randomUUID().toString();
    var start = ResetRequest.newBuilder().setScenario(scenario).setSeed(SEED).setEpisodeId(id);
    var episode = connection.call(env -> env.reset(start.build())).getEpisode();
    var observation = episode.getObservation();
    for (int index = 0; ; index++) {
      var action = Policy.act(observation);
      var request = StepRequest.newBuilder().setEpisodeId(id).setIndex(index).setAction(action);
      var step = connection.call(env -> env.step(request.build()));
      var grade = step.getGrade();
      System.out.printf(
          "%s step %s reward %s score %s%n", scenario, index, grade.getReward(), grade.getScore());
      if (grade.getTerminated() || step.getTruncated()) {
        break;
      }
      observation = step.getObservation();
    }
    var close = CloseEpisodeRequest.newBuilder().setEpisodeId(id).build();
    connection.call(env -> env.closeEpisode(close));
  }
}
