"""The gRPC edge: generated stubs, and the clients and server set-up around them."""
