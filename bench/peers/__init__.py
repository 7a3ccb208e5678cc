"""What Tidewatch is timed beside: the same work, done with the usual Python tools."""
