-- name: keep
-- The lock keeps two writers of the same rejects from deadlocking, and lets numbers follow the input.
select pg_advisory_xact_lock('reject'::regclass::oid::integer, 0);
insert into reject (place, cause, record, names, digest)
select place, cause, record, names, encode(sha256(convert_to(concat_ws(e'\n', place, cause, record), 'UTF8')), 'hex')
from json_populate_recordset(null::reject, %(rows)s)
on conflict (digest) do update set rejected_at = now()

-- name: named
select number, record from reject where names && %(names)s::text[]

-- name: unnamed
select pg_advisory_xact_lock('reject'::regclass::oid::integer, 0);
select number, record from reject where names is null limit 100

-- name: name
update reject set names = given.names
from json_populate_recordset(null::reject, %(rows)s) as given
where reject.number = given.number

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
