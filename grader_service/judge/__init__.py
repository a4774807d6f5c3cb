"""An optional model that reads a life action's text in place of the rules."""
