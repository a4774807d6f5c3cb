"""What both services and the client share: the contract's stubs and the gRPC plumbing."""
