package deskgym;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import java.io.File;
import java.io.IOException;
import java.time.Duration;

/** How to reach a stack. The token may be empty. The timeout is for a call with all its retries. */
public record Options(String address, String token, ChannelCredentials security, Duration timeout) {
  /** Reads DESKGYM_ADDRESS, _TOKEN, _TIMEOUT, _TLS, _CA, _CERT and _KEY. */
  public static Options fromEnv() throws IOException {
    var seconds = variable("TIMEOUT", "60");
    if (!seconds.matches("\\d*\\.?\\d+") || Double.parseDouble(seconds) == 0) {
      throw new IllegalArgumentException(
          "DESKGYM_TIMEOUT is \"" + seconds + "\": give a number of seconds");
    }
    var timeout = Duration.ofMillis((long) (1000 * Double.parseDouble(seconds)));
    var address = variable("ADDRESS", "127.0.0.1:50051");
    return new Options(address, variable("TOKEN", ""), securityFromEnv(), timeout);
  }

  private static ChannelCredentials securityFromEnv() throws IOException {
    var wanted = variable("TLS", "0");
    if (!wanted.matches("(?i)1|true|0|false")) {
      throw new IllegalArgumentException("DESKGYM_TLS is \"" + wanted + "\": use 1 or 0");
    }
    String ca = variable("CA", ""), cert = variable("CERT", ""), key = variable("KEY", "");
    if (!wanted.matches("(?i)1|true") && (ca + cert + key).isEmpty()) {
      return InsecureChannelCredentials.create();
    }
    if (cert.isEmpty() != key.isEmpty()) {
      throw new IllegalArgumentException("give DESKGYM_CERT and DESKGYM_KEY together");
    }
    var tls = TlsChannelCredentials.newBuilder();
    if (!ca.isEmpty()) {
      tls.trustManager(new File(ca));
    }
    if (!cert.isEmpty()) {
      tls.keyManager(new File(cert), new File(key));
    }
    return tls.build();
  }

  private static String variable(String name, String otherwise) {
    var value = System.getenv("DESKGYM_" + name);
    return value == null || value.isEmpty() ? otherwise : value;
  }
}
