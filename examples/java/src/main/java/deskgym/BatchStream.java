package deskgym;

import dev.deskgym.v1.BatchRequest;
import dev.deskgym.v1.BatchResponse;
import dev.deskgym.v1.Call;
import dev.deskgym.v1.EnvServiceGrpc.EnvServiceStub;
import dev.deskgym.v1.Result;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** One Batch call. It sends whatever is waiting, with no timer, and hands out the results. */
final class BatchStream implements StreamObserver<BatchResponse> {
  // Far under the service's limits: a crowd then moves as several batches, and both ends stay busy.
  private static final int BATCH_CALLS = 64;
  private static final int BATCH_BYTES = 1 << 20;
  private static final long LONGEST_WAIT_MS = 3_600_000; // The service works no longer on one call.

  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, CompletableFuture<Result>> waiting = new ConcurrentHashMap<>();
  private final BlockingQueue<Call> unsent = new LinkedBlockingQueue<>();
  private final CountDownLatch opened = new CountDownLatch(1);
  private final Thread sender;
  private volatile boolean draining;
  private volatile Throwable cause;

  BatchStream(EnvServiceStub env) {
    sender = new Thread(() -> send(env.batch(this)), "deskgym-batches");
    sender.setDaemon(true);
    sender.start();
  }

  boolean isRetired() {
    return draining || cause != null;
  }

  /** Makes one try at a call. An ExecutionException holds the cause of the stream's end. */
  Result ask(Call call, long leftMs)
      throws ExecutionException, InterruptedException, TimeoutException {
    long id = lastId.incrementAndGet();
    var answer = new CompletableFuture<Result>();
    waiting.put(id, answer);
    try {
      if (cause != null) {
        throw new ExecutionException(cause);
      }
      int timeoutMs = (int) Math.max(1, Math.min(leftMs, LONGEST_WAIT_MS));
      unsent.add(call.toBuilder().setId(id).setTimeoutMs(timeoutMs).build());
      return answer.get(timeoutMs, TimeUnit.MILLISECONDS);
    } finally {
      waiting.remove(id);
    }
  }

  private void send(StreamObserver<BatchRequest> wire) {
    try {
      opened.await();
      while (true) {
        var batch = BatchRequest.newBuilder();
        int bytes = 0;
        for (var call = unsent.take(); call != null; call = unsent.poll()) {
          bytes += call.getSerializedSize();
          if (batch.addCalls(call).getCallsCount() == BATCH_CALLS || bytes >= BATCH_BYTES) {
            break;
          }
          if (unsent.isEmpty()) {
            Thread.yield(); // Agents that were answered together are about to call again.
          }
        }
        wire.onNext(batch.build());
      }
    } catch (InterruptedException ended) {
      // Those who waited have been told the cause.
    }
  }

  @Override
  public void onNext(BatchResponse batch) {
    opened.countDown();
    draining |= batch.getDraining();
    for (var result : batch.getResultsList()) {
      var answer = waiting.get(result.getId());
      if (answer != null) {
        answer.complete(result);
      }
    }
  }

  @Override
  public void onError(Throwable error) {
    cause = error;
    sender.interrupt();
    waiting.values().forEach(answer -> answer.completeExceptionally(error));
  }

  @Override
  public void onCompleted() {
    onError(Status.UNAVAILABLE.withDescription("the service ended the stream").asException());
  }
}
