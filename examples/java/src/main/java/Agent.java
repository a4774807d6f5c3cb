import deskgym.Client;
import deskgym.Episode;
import deskgym.Options;
import dev.deskgym.v1.Split;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Plays one episode of each scenario that it is given, all at once, with seeds from 0. */
public final class Agent {
  public static void main(String[] scenarios) throws InterruptedException {
    if (scenarios.length == 0) {
      fail("usage: Agent SCENARIO...");
    }
    Consumer<RuntimeException> log = error -> System.err.println("retrying: " + error.getMessage());
    var threads = Executors.newCachedThreadPool();
    try (var client = new Client(Options.fromEnv(), log)) {
      var agents = new ExecutorCompletionService<Void>(threads);
      for (int n = 0; n < scenarios.length; n++) {
        int seed = n;
        agents.submit(() -> play(client, scenarios[seed], seed));
      }
      for (int n = 0; n < scenarios.length; n++) {
        agents.take().get();
      }
    } catch (ExecutionException | IOException | IllegalArgumentException error) {
      fail(error.getMessage());
    } finally {
      threads.shutdown();
    }
  }

  private static Void play(Client client, String scenario, long seed) throws InterruptedException {
    var episode = Episode.reset(client, scenario, seed, Split.SPLIT_TRAIN);
    while (!episode.isDone()) {
      var action = Policy.act(episode.observation());
      var grade = action.isPresent() ? Optional.of(episode.step(action.get())) : episode.finish();
      if (grade.isEmpty()) {
        break;
      }
      System.out.printf(
          "%s seed %s step %s reward %s score %s%n",
          scenario, seed, episode.steps() - 1, grade.get().getReward(), grade.get().getScore());
    }
    episode.close();
    return null;
  }

  private static void fail(String message) {
    System.err.println(message);
    System.exit(1);
  }
}
