import static java.util.concurrent.TimeUnit.SECONDS;

import dev.deskgym.v1.EnvServiceGrpc;
import dev.deskgym.v1.EnvServiceGrpc.EnvServiceBlockingStub;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** A connection on which every call sends the token, and is retried for a minute. */
final class Connection implements AutoCloseable {
  private static final Set<Code> PASSING =
      Set.of(Code.UNAVAILABLE, Code.RESOURCE_EXHAUSTED, Code.CANCELLED);
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  private final ManagedChannel channel;

  Connection(String address, String token) {
    var headers = new Metadata();
    headers.put(AUTHORIZATION, "Bearer " + token);
    channel =
        Grpc.newChannelBuilder(address, InsecureChannelCredentials.create())
            .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
            .keepAliveTime(10, SECONDS)
            .build();
  }

  /** Stands in for gRPC's own retries, which stop at five attempts: too few for a restart. */
  <T> T call(Function<EnvServiceBlockingStub, T> method) throws InterruptedException {
    var env = EnvServiceGrpc.newBlockingStub(channel).withDeadlineAfter(60, SECONDS);
    for (long pause = 50; ; pause = Math.min(2 * pause, 1000)) {
      try {
        return method.apply(env);
      } catch (StatusRuntimeException error) {
        if (!PASSING.contains(error.getStatus().getCode())) {
          throw error;
        }
        System.err.println("retrying: " + Objects.requireNonNullElse(error.getCause(), error));
        channel.resetConnectBackoff(); // It would grow to two minutes, and has no setting.
        Thread.sleep(ThreadLocalRandom.current().nextLong(pause / 2, pause));
      }
    }
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
