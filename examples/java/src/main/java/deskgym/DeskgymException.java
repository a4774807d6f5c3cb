package deskgym;

import dev.deskgym.v1.ErrorReason;

/** The service's answer to a call that failed. */
public final class DeskgymException extends RuntimeException {
  public final ErrorReason reason;

  DeskgymException(dev.deskgym.v1.Error error) {
    super(error.getReason() + ": " + error.getMessage());
    reason = error.getReason();
  }
}
