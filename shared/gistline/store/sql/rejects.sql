-- name: keep
-- The lock keeps two writers of the same rejects from deadlocking, and lets numbers follow the input.
select pg_advisory_xact_lock('reject'::regclass::oid::integer, 0);
insert into reject (place, cause, record, digest)
select place, cause, record, encode(sha256(convert_to(concat_ws(e'\n', place, cause, record), 'UTF8')), 'hex')
from json_populate_recordset(null::reject, %(rows)s)
on conflict (digest) do update set rejected_at = now()

-- name: list
select number, rejected_at, place, cause
from reject
where %(numbers)s::bigint[] is null or number = any(%(numbers)s::bigint[])
order by number desc
limit %(limit)s

-- name: record
select record from reject where number = %(number)s

-- name: forget
delete from reject where number = any(%(numbers)s::bigint[])
