-- name: lock
-- A migration may rightly take hours. It still gives way if it cannot get a lock, or if its client falls silent.
set local statement_timeout = 0;
select pg_advisory_xact_lock(hashtext('gistline.migrate'));

-- name: has_ledger
select exists (select from pg_tables where schemaname = 'gistline' and tablename = 'migration');

-- name: create_ledger
create schema if not exists gistline;
create table migration (number integer primary key, applied_at timestamptz not null default now());

-- name: applied
select number from migration;

-- name: record
insert into migration (number) values (%(number)s);

-- name: skip_positions
-- A feed averages far fewer than 1,000 changes a second, so no position that was given out has reached the clock.
select setval(positions, greatest(nextval(positions), (extract(epoch from clock_timestamp()) * 1000)::bigint))
from pg_get_serial_sequence('change', 'position') positions;
-- The ids of stories and sagas come from these. People type them, so they skip only the time that the backup lacks.
select setval(positions, nextval(positions) + (extract(epoch from greatest(now() - latest, '0')) * 1000)::bigint)
from pg_get_serial_sequence('arrival', 'position') positions,
    coalesce((select max(arrived_at) from article), (select min(applied_at) from migration)) latest;
