"""Gives each service's database role the rights that it needs and no more. The operator creates the roles."""

from psycopg2 import sql

from gistline.store.database import Cursor, queries

_SQL = queries("service_roles")
ROLES = tuple(name for name in _SQL if name.startswith("gistline_"))


def grant_services(cursor: Cursor) -> list[str]:
    """Returns the roles that exist. Whatever they held before in Gistline's schemas is taken away."""
    cursor.execute(_SQL["existing"], {"roles": list(ROLES)})
    found = [role for (role,) in cursor]
    for role in found:
        cursor.execute(sql.SQL(_SQL["reset"] + _SQL[role]).format(role=sql.Identifier(role)))
    return found
