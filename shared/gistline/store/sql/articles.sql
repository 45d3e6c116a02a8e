-- name: lock
-- A new article has no row to lock. Locks are shared out over 1,024 slots, which bounds the server's lock table,
-- and taken in order, so that writers cannot deadlock.
select count(pg_advisory_xact_lock('article'::regclass::oid::integer, slot))
from (select distinct hashtext(identity) & 1023 as slot from unnest(%(identities)s::text[]) as identity order by 1) as slots

-- name: load
select key, identity, id, title, text, language, published_at, dated, outlet, source, url, updated_at, retracted
from article
where identity = any(%(identities)s::text[])
for no key update

-- name: save
insert into article (identity, id, title, text, language, published_at, dated, outlet, source, url, updated_at)
select identity, id, title, text, language, published_at, dated, outlet, source, url, updated_at
from json_populate_recordset(null::article, %(rows)s)
on conflict (identity) do update
set (title, text, language, published_at, dated, outlet, source, url, updated_at) = (
    excluded.title, excluded.text, excluded.language, excluded.published_at, excluded.dated, excluded.outlet,
    excluded.source, excluded.url, excluded.updated_at
)
returning identity, key

-- name: retract
insert into article (identity, id, title, text, language, published_at, dated, outlet, retracted)
select identity, id, '', '', 'und', now(), false, identity, true
from json_populate_recordset(null::article, %(rows)s)
on conflict (identity) do update set title = '', text = '', url = null, retracted = true
returning identity, key

-- name: add_arrivals
insert into arrival (article_key, language)
select key, language
from unnest(%(keys)s::bigint[], %(languages)s::text[]) with ordinality as given (key, language, number)
order by number

-- name: backlog_is_past
-- The span of positions is at least the count, and costs two look-ups; only a wide span is worth counting.
select coalesce((select max(position) - min(position) + 1 from arrival), 0) >= %(limit)s
    and exists (select from arrival where error is null offset %(limit)s - 1)
