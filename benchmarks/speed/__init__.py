"""`make bench`: Deskgym and OpenEnv, doing the same work in one run."""
