"""File formats. Each reader turns a `Stream` into records, and names what it cannot read."""
