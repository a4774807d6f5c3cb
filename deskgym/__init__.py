"""What both services and the client share: the contract's stubs and the gRPC plumbing."""

__version__ = "0.1.0"
