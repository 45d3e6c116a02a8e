-- name: hold_off_pruning
select pg_advisory_xact_lock_shared(hashtext('gistline.prune'));
select generation from pruning

-- name: waiting_languages
-- One step through the index for each language, however long the backlog is.
with recursive found (language) as (
    select min(language) from arrival where attempts <> %(tries)s
    union all
    select (select min(language) from arrival where language > found.language and attempts <> %(tries)s)
    from found where language is not null
)
select language from found where language is not null

-- name: postpone
update arrival set attempts = %(tries)s + 1, error = %(error)s where language = %(language)s and attempts < %(tries)s

-- name: resume
-- The error stays until the next attempt, which keeps them from counting towards the backlog's limit.
update arrival set attempts = 0 where attempts > %(tries)s and (%(language)s is null or language = %(language)s)

-- name: waiting
-- An article that changed language waits until the other language's clusterer has let go of it.
select arrival.position, article.key, left(article.title, %(characters)s) as title,
       left(article.text, %(characters)s) as text, article.outlet,
       date_part('epoch', article.published_at) as published, date_part('epoch', article.arrived_at) as arrived,
       article.retracted or article.language <> arrival.language or is_blocked(article.key) as withdrawn,
       arrival.attempts, article.abridged,
       description, basis,
       coalesce(description is null and claimed_at > now() - interval '5 seconds', false) as in_hand
from (
    select * from arrival where language = %(language)s and attempts < %(tries)s order by position limit %(limit)s
) as arrival
join article on article.key = arrival.article_key
left join lateral (select * from arrival_description where position = arrival.position offset 0) as described on true
where article.language <> arrival.language or (
    select count(*) = 0 from arrival as other
    where other.article_key = article.key and other.language <> arrival.language and other.attempts < %(tries)s
)
order by arrival.position

-- name: count_attempt
update arrival
set attempts = attempts + 1, error = case when attempts + 1 >= %(tries)s then 'The clusterer died on it.' end
where position = any(%(positions)s::bigint[])

-- name: refund_attempt
update arrival set attempts = arrival.attempts - 1, error = null
from unnest(%(positions)s::bigint[], %(attempts)s::integer[]) as counted (position, attempts)
where arrival.position = counted.position and arrival.attempts = counted.attempts

-- name: record_failure
update arrival set error = %(error)s where position = %(position)s and error is not null

-- name: finish
-- A correction or a retraction also ends an earlier arrival of its article that was set aside.
with done as (
    delete from arrival where position = any(%(positions)s::bigint[]) returning position, article_key, language
)
delete from arrival_state as old using done
where old.set_aside and old.article_key = done.article_key and old.language = done.language
    and old.position < done.position and old.position <> all(%(positions)s::bigint[])

-- name: show_life
select

-- name: stories_holding
select * from stories_holding(%(keys)s::bigint[], %(language)s)

-- name: remove_members
delete from membership where article_key = any(%(keys)s::bigint[]);
delete from article_features where article_key = any(%(keys)s::bigint[])

-- name: add_features
insert into article_features
    (article_key, language, page, position, outlet, published, counted, family, sampled, features, entry, version)
select key, %(language)s, page, position, outlet, published, counted, family, sampled, features, entry, version
from unnest(
    %(key)s::bigint[], %(page)s::integer[], %(position)s::bigint[], %(outlet)s::text[], %(published)s::float8[],
    %(counted)s::float8[], %(family)s::bigint[], %(sampled)s::boolean[], %(features)s::bytea[], %(entry)s::bytea[],
    %(version)s::text[]
) as given (key, page, position, outlet, published, counted, family, sampled, features, entry, version)

-- name: texts
select key, left(title, %(characters)s) as title, left(text, %(characters)s) as text
from article where key = any(%(keys)s::bigint[])

-- name: replace_features
update article_features set features = given.features, entry = given.entry, version = given.version
from unnest(%(key)s::bigint[], %(features)s::bytea[], %(entry)s::bytea[], %(version)s::text[])
    as given (key, features, entry, version)
where article_key = given.key

-- name: forget_moved_members
select forget_moved_members(%(ids)s::bigint[])

-- name: write_memberships
insert into membership (article_key, story_id, reprint_of, counted_at, weight)
select key, story_id, reprint_of, to_timestamp(counted), weight * source_weight(key)
from unnest(
    %(key)s::bigint[], %(story_id)s::bigint[], %(reprint_of)s::bigint[], %(counted)s::float8[], %(weight)s::real[]
) as given (key, story_id, reprint_of, counted, weight)
on conflict (article_key) do update
set story_id = excluded.story_id, reprint_of = excluded.reprint_of, weight = excluded.weight

-- name: write_stories
-- A function keeps its plans, and one that was made while the table was small would scan it through a whole burst.
set local enable_seqscan = off;
insert into story (id, language, first_seen, last_seen, article_count, source_count, routine, meaning, heat)
select id, %(language)s, to_timestamp(first_seen), to_timestamp(last_seen), article_count, source_count,
    routine, meaning, heat_at(id, 'infinity')
from unnest(
    %(id)s::bigint[], %(first_seen)s::float8[], %(last_seen)s::float8[], %(article_count)s::integer[],
    %(source_count)s::integer[], %(routine)s::boolean[], %(meaning)s::bytea[]
) as given (id, first_seen, last_seen, article_count, source_count, routine, meaning)
order by id
on conflict (id) do update
set first_seen = excluded.first_seen, last_seen = excluded.last_seen, article_count = excluded.article_count,
    source_count = excluded.source_count, routine = excluded.routine, meaning = excluded.meaning, heat = excluded.heat

-- name: redirect
update redirect set story_id = merged.new_id
from unnest(%(old)s::bigint[], %(new)s::bigint[]) as merged (old_id, new_id)
where redirect.story_id = merged.old_id;
-- Only a story that was ever stored can be known to a reader.
insert into redirect (old_id, story_id)
select old_id, new_id from unnest(%(old)s::bigint[], %(new)s::bigint[]) as merged (old_id, new_id)
where exists (select from story where id = old_id)

-- name: delete_stories
delete from story where id = any(%(ids)s::bigint[])
