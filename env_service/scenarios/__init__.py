"""Where instances come from: fixed files and generators."""
