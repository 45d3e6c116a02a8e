"""The gRPC service that picks each story's summary."""
