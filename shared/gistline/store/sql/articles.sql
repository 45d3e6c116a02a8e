-- name: lock
-- A new article has no row to lock. Locks are shared out over 1,024 slots, which bounds the server's lock table,
-- and taken in order, so that writers cannot deadlock.
select count(pg_advisory_xact_lock('article'::regclass::oid::integer, slot))
from (select distinct hashtext(name) & 1023 as slot from json_array_elements_text(%(names)s) as name order by 1) as slots

-- name: load
with wanted as (
    select array(
        select json_array_elements_text(%(names)s) union all select json_array_elements_text(%(versions)s)
    ) as names
)
select key, identity, id, title, text, language, published_at, dated, outlet, source, url, updated_at, link, feed,
    shares, names, abridged, retracted, outline, tags, image, author, extra, polled_from
from article
where key = any(array(
    select key from article where identity = any((select names from wanted)::text[])
    union all
    select key from article where names <> '{}' and names && (select names from wanted)
    union all
    select key from json_array_elements_text(%(shared)s) as given, lateral (
        select key from article where shares = given order by key desc limit %(latest)s
    ) as latest
    union all
    select key from json_array_elements_text(%(titles)s) as given, lateral (
        select key from article where hashtext(title) = hashtext(given) and id = identity order by key desc limit %(latest)s
    ) as latest
    union all
    select key from article
    where hashtext(id) = any(array(select hashtext(json_array_elements_text(%(ids)s)))) and not retracted
    union all
    select key from article where link = any(array(select json_array_elements_text(%(links)s)))
    union all
    select key from article
    where hashtext(url) = any(array(select hashtext(json_array_elements_text(%(urls)s))))
        and link is null and url is not null
))
order by key
for no key update

-- name: save
insert into article (
    identity, id, title, text, language, published_at, dated, outlet, source, url, updated_at, link, feed, shares, names,
    tags, image, author, extra, polled_from
)
select identity, id, title, text, language, published_at, dated, outlet, source, url, updated_at, link, feed, shares, names,
    tags, image, author, extra, polled_from
from json_populate_recordset(null::article, %(rows)s)
on conflict (identity) do update
set (title, text, language, published_at, dated, outlet, source, url, updated_at, link, feed, names, abridged) = (
    excluded.title, excluded.text, excluded.language, excluded.published_at, excluded.dated, excluded.outlet,
    excluded.source, excluded.url, excluded.updated_at, excluded.link, excluded.feed, excluded.names, false
), (tags, image, author, extra, polled_from) = (
    excluded.tags, excluded.image, excluded.author, excluded.extra, excluded.polled_from
)
returning identity, key

-- name: retract
-- The id goes too, since it is often a URL that spells out the headline.
insert into article (identity, id, title, text, language, published_at, dated, outlet, shares, names, outline, retracted)
select identity, '', '', '', 'und', now(), false, identity, shares, names, outline, true
from json_populate_recordset(null::article, %(rows)s)
on conflict (identity) do update
set (id, title, text, url, link, names, outline, retracted) = ('', '', '', null, null, excluded.names, excluded.outline, true),
    (tags, image, author, extra) = ('{}', null, null, null)
returning identity, key

-- name: erase_from_stories
select erase_articles(%(keys)s::bigint[])

-- name: add_arrivals
insert into arrival (article_key, language)
select key, language
from unnest(%(keys)s::bigint[], %(languages)s::text[]) with ordinality as given (key, language, number)
order by number

-- name: backlog_is_past
-- The span of positions is at least the count, and costs two look-ups; only a wide span is worth counting.
select coalesce((select max(position) - min(position) + 1 from arrival), 0) >= %(limit)s
    and exists (select from arrival where error is null offset %(limit)s - 1)
