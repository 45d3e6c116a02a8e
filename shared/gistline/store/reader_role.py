"""The role that sees the `gistline_api` schema and nothing else. No migration makes it, since not every owner may."""

from urllib.parse import quote, urlencode

from psycopg2 import errors, sql
from psycopg2.extensions import encrypt_password, parse_dsn

from gistline.domain.errors import GistlineError
from gistline.store.database import Database, queries

_SQL = queries("reader_role")
_NOT_PERSONAL = ("host", "hostaddr", "port", "sslmode", "sslrootcert", "target_session_attrs")


def reader_url(database: Database, password: str | None = None) -> str:
    """Makes the role if it is missing, sets its password if one is given, and returns its connection string."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["find"])
        role, exists = cursor.fetchall()[0]
        name = sql.Identifier(role)
        try:
            if not exists:
                cursor.execute(sql.SQL(_SQL["create"]).format(role=name))
            if password:
                # Hashed here, so that the server's log cannot hold it.
                hashed = sql.Literal(encrypt_password(password, role, cursor, "scram-sha-256"))
                cursor.execute(sql.SQL(_SQL["set_password"]).format(role=name, password=hashed))
        except errors.InsufficientPrivilege:
            verb = "alter" if exists else "create"
            raise GistlineError(
                f"This database user may not {verb} roles. Have an administrator run `{verb} role "
                f"{name.as_string(cursor)} login password '...'`, then try again without GISTLINE_READER_PASSWORD."
            ) from None
        cursor.execute(sql.SQL(_SQL["grant"]).format(role=name))
        path = quote(cursor.connection.info.dbname, safe="")

    options = {key: value for key, value in parse_dsn(database.url).items() if key in _NOT_PERSONAL}
    address = ""
    if options.get("host", "").replace(".", "").replace("-", "").isalnum():
        address = ":".join(options.pop(key) for key in ("host", "port") if key in options)
    account = ":".join(quote(part, safe="") for part in (role, password) if part)
    return f"postgresql://{account}@{address}/{path}?{urlencode(options, safe='/', quote_via=quote)}".removesuffix("?")
