-- name: find
-- Roles belong to the whole server, so each database gets its own.
select pg_advisory_xact_lock(hashtext('gistline.reader_role'));
select role, exists (select from pg_roles where rolname = role)
from cast(
    'gistline_reader'
        || case when current_database() in ('gistline', 'postgres') then '' else '_' || current_database() end
    as name
) role;

-- name: create
create role {role} login;

-- name: set_password
alter role {role} password {password};

-- name: grant
grant usage on schema gistline_api to {role};
grant select on all tables in schema gistline_api to {role};
alter default privileges in schema gistline_api grant select on tables to {role};
