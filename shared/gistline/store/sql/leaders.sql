-- name: set_timeouts
-- Postgres ends the session of a leader that falls silent, which frees its locks and fences its writes.
select set_config('idle_session_timeout', %(milliseconds)s::text, false),
       set_config('idle_in_transaction_session_timeout', %(milliseconds)s::text, false)

-- name: join_replicas
select pg_advisory_lock_shared(hashtext('gistline.clusterer'), 0)

-- name: end_stuck
-- The timeouts miss a clusterer that was paused while a result was on its way to it.
select pg_terminate_backend(pid)
from pg_locks join pg_stat_activity using (pid)
where locktype = 'advisory' and granted and datname = current_database() and usename = current_user
    and classid = hashtext('gistline.clusterer')::oid
    and wait_event = 'ClientWrite' and state_change < now() - %(seconds)s * interval '1 second'

-- name: census
with held as (
    select objid from pg_locks
    where locktype = 'advisory' and classid = hashtext('gistline.clusterer')::oid
        and database = (select oid from pg_database where datname = current_database())
)
select (select count(*) from held where objid = 0) as replicas, count(*) as languages
from (select objid from held where objid <> 0 union select hashtext(unnest(%(wanted)s::text[]))::oid) as languages

-- name: try_to_lead
select pg_try_advisory_lock(hashtext('gistline.clusterer'), hashtext(%(language)s))

-- name: give_up
select pg_advisory_unlock(hashtext('gistline.clusterer'), hashtext(%(language)s))
