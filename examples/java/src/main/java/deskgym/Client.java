package deskgym;

import static dev.deskgym.v1.ErrorReason.*;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.deskgym.v1.Call;
import dev.deskgym.v1.EnvServiceGrpc;
import dev.deskgym.v1.ErrorReason;
import dev.deskgym.v1.Result;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.Status.Code;
import io.grpc.stub.MetadataUtils;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Joins the calls of all threads into batches, and retries them safely. One serves a process. */
public final class Client implements AutoCloseable {
  // A far larger call would end the stream for all the others.
  private static final int MAX_CALL_BYTES = 1 << 20;
  private static final Set<ErrorReason> PASSING =
      Set.of(
          ERROR_REASON_SERVICE_UNAVAILABLE,
          ERROR_REASON_GRADER_UNAVAILABLE,
          ERROR_REASON_GRADER_MISMATCH,
          ERROR_REASON_STORE_UNAVAILABLE,
          ERROR_REASON_JUDGE_UNAVAILABLE,
          ERROR_REASON_ENVIRONMENT_UNAVAILABLE,
          ERROR_REASON_OVERLOADED);
  private static final Set<Code> LASTING =
      Set.of(Code.UNAUTHENTICATED, Code.PERMISSION_DENIED, Code.UNIMPLEMENTED);

  private final Options options;
  private final Consumer<RuntimeException> onRetry;
  private final ManagedChannel channel;
  private BatchStream stream;

  public Client(Options options, Consumer<RuntimeException> onRetry) {
    this.options = options;
    this.onRetry = onRetry;
    var headers = new Metadata();
    if (!options.token().isEmpty()) {
      var authorization = Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
      headers.put(authorization, "Bearer " + options.token());
    }
    channel =
        Grpc.newChannelBuilder(options.address(), options.security())
            .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
            .disableServiceConfigLookUp()
            .keepAliveTime(10, SECONDS)
            .keepAliveTimeout(10, SECONDS)
            .maxInboundMessageSize(128 << 20)
            .build();
  }

  /** Sends any request of the protocol, again and again while its failure may pass. */
  public Result call(Call call) throws InterruptedException {
    if (call.getSerializedSize() > MAX_CALL_BYTES) {
      throw new IllegalArgumentException(
          "a call may have " + MAX_CALL_BYTES + " bytes, and this has " + call.getSerializedSize());
    }
    long deadline = System.nanoTime() + options.timeout().toNanos();
    LongSupplier leftMs = () -> Math.max(0, NANOSECONDS.toMillis(deadline - System.nanoTime()));
    RuntimeException last = null;
    for (long pause = 25; leftMs.getAsLong() > 0; pause = Math.min(2 * pause, 1000)) {
      long wait = pause;
      try {
        var result = liveStream().ask(call, leftMs.getAsLong());
        if (!result.hasError()) {
          return result;
        }
        last = new DeskgymException(result.getError());
        if (!PASSING.contains(result.getError().getReason())) {
          throw last;
        }
        wait = Math.max(pause, result.getError().getRetryAfterMs());
      } catch (ExecutionException ended) {
        var status = Status.fromThrowable(ended.getCause());
        if (status.getCause() != null) {
          status = status.augmentDescription(status.getCause().toString());
        }
        last = status.asRuntimeException();
        if (LASTING.contains(status.getCode()) || channel.isShutdown()) {
          throw last;
        }
      } catch (TimeoutException late) {
        break;
      }
      onRetry.accept(last);
      wait += ThreadLocalRandom.current().nextLong(wait / 2);
      Thread.sleep(Math.min(wait, leftMs.getAsLong()));
    }
    var why = "no answer in time" + (last == null ? "" : ": " + last.getMessage());
    throw Status.DEADLINE_EXCEEDED.withDescription(why).withCause(last).asRuntimeException();
  }

  private synchronized BatchStream liveStream() {
    if (stream == null || stream.isRetired()) {
      channel.resetConnectBackoff(); // It would grow to two minutes, and has no setting.
      stream = new BatchStream(EnvServiceGrpc.newStub(channel));
    }
    return stream;
  }

  /** Fails the calls that still wait. It closes no episode. */
  @Override
  public void close() {
    channel.shutdownNow();
  }
}
