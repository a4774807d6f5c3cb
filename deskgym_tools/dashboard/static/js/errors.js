// Errors in a person's words. The services word theirs for programmers.

const WORDS = {
  gateway_unavailable: "The gateway did not answer.",
  service_unavailable: "The environment service did not answer.",
  grader_unavailable: "The grader did not answer.",
  store_unavailable: "The store did not answer.",
  judge_unavailable: "The judge did not answer.",
  judge_garbled: "The judge's verdict could not be read.",
  grader_mismatch: "This episode began with another grader, and can go on only with that one.",
  overloaded: "Deskgym has too much to do just now.",
  unanswered: "The last step has had no answer.",
  unauthenticated: "The token is no longer accepted.",
  episode_not_found: "The episode was closed or has expired, or its link is wrong.",
  episode_over: "The episode had already ended.",
  step_conflict: "Another action had already taken that step.",
  unknown_scenario: "This stack does not have that scenario any more.",
  too_large: "That is too long to send.",
};

// Their own message has the cause, and follows these words.
const OPENINGS = {
  environment_failed: "The environment's own code failed. No step was used.",
  environment_unavailable: "Something that the environment needs is down.",
  invalid_action: "That was refused, and used no step.",
  internal: "Deskgym met a fault of its own.",
};

export function inWords({ reason, message }) {
  if (!reason) return `The page met a fault of its own (${message}).`;
  return WORDS[reason] ?? [OPENINGS[reason], sentence(message)].filter(Boolean).join(" ");
}

/** A message that starts with a field's name keeps that name's spelling. */
function sentence(message) {
  const text = /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
