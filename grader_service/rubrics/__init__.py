"""What each family pays. A rubric is a pure function of one step."""
