"""Everything that touches Postgres: one module and one file of named SQL for each topic."""
