"""Wires the stages together: as services, as one local run, or with no database at all."""
