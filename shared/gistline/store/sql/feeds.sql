-- name: add
insert into feed (url, encrypted_url, encrypted_login, host, private, title, due_at)
values (
    %(url)s, %(encrypted_url)s, %(encrypted_login)s, %(host)s, %(private)s, %(title)s,
    now() + make_interval(secs => %(wait)s)
)
on conflict (url, encrypted_url) do nothing
returning id

-- name: renew
update feed
set encrypted_login = coalesce(%(encrypted_login)s, encrypted_login), private = private or %(private)s,
    due_at = now() + make_interval(secs => %(wait)s)
where url = %(url)s and encrypted_url = %(encrypted_url)s

-- name: find
select id from feed where url = %(url)s and encrypted_url = %(encrypted_url)s

-- name: remove
delete from feed where id = any(%(ids)s::bigint[])

-- name: list
select id, url, title, private,
    case
        when failures > 0 then 'failing'
        when due_at < now() - interval '5 minutes' then 'late'
        when polled_at is null then 'new'
        else 'ok'
    end as health,
    articles, failures, error, polled_at, succeeded_at, due_at
from feed
order by id

-- name: lock
-- Claims are made one at a time, since each must see the hosts that the one before it took.
select pg_advisory_xact_lock(hashtext('gistline.feeds'))

-- name: claim
with busy as (
    select host from feed
    where host_rests_until > now() or leased_until > now()
    group by host
    having bool_or(host_rests_until > now()) or count(*) >= %(open_to_a_host)s
), due as (
    select distinct on (host) id, due_at from feed
    where due_at <= now() and leased_until <= now() and host not in (select host from busy)
    order by host, due_at, id
)
update feed
set claims = claims + 1, leased_until = now() + make_interval(secs => %(lease)s),
    host_rests_until = now() + make_interval(secs => %(rest)s)
where id in (select id from due order by due_at limit %(limit)s)
returning id, claims, url, encrypted_url, encrypted_login, private, etag, last_modified, seen, failures

-- name: note_contents
update feed
set title = coalesce(%(title)s, title), etag = %(etag)s, last_modified = %(last_modified)s, seen = %(seen)s::text[],
    articles = articles + %(articles)s
where id = %(id)s and claims = %(claims)s

-- name: note_success
update feed
set failures = 0, error = null, polled_at = now(), succeeded_at = now(), leased_until = '-infinity',
    due_at = now() + make_interval(secs => %(wait)s)
where id = %(id)s and claims = %(claims)s

-- name: note_failure
update feed
set failures = failures + 1, error = %(error)s, polled_at = now(), leased_until = '-infinity',
    due_at = now() + make_interval(secs => %(wait)s),
    host_rests_until = greatest(host_rests_until, now() + make_interval(secs => %(rest)s))
where id = %(id)s and claims = %(claims)s

-- name: release
update feed set leased_until = '-infinity' where id = %(id)s and claims = %(claims)s
