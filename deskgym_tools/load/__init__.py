"""`deskgym load`: plays recorded episodes against a stack, and measures and checks it."""
