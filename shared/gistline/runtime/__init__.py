"""What every service shares: settings, logs, queues and the worker loop."""
