-- name: members
select story_id, key, published_at, outlet, reprint_of is not null as is_reprint
from membership, lateral (
    select key, published_at, outlet from article where key = article_key and not retracted offset 0
) as member
where story_id = any(%(stories)s::bigint[]);

-- name: documents
select key, title, left(text, %(characters)s) as text, published_at, dated, outlet, tags
from article where key = any(%(keys)s::bigint[]) and not retracted;

-- name: meanings
select id, meaning from story where id = any(%(stories)s::bigint[]) and meaning is not null;

-- name: cached_parses
select story_id, parser, parses from parse_cache where story_id = any(%(stories)s::bigint[]);

-- name: save
-- If a crash of Postgres loses this commit, it brings the extractor's job back with it.
set local synchronous_commit = off;
with given as (
    select * from unnest(
        %(story_id)s::bigint[], %(version)s::bigint[], %(extraction)s::bytea[], %(parses)s::bytea[],
        %(parser)s::text[], %(partial)s::boolean[]
    ) as given (story_id, version, extraction, parses, parser, partial)
    where version > (select erased_version from story where id = story_id)
), handed as (
    insert into job (story_id, stage, version, priority, size, queued_at, extraction, partial)
    select story_id, 'miner', given.version, priority, size, queued_at, given.extraction, given.partial
    from given, lateral (
        select priority, size, queued_at from job where story_id = given.story_id and stage = 'extractor' offset 0
    ) as waiting
    where not exists (select from result where story_id = given.story_id and version >= given.version offset 0)
    on conflict (story_id, stage) do update
    set version = excluded.version, priority = excluded.priority, size = excluded.size,
        extraction = excluded.extraction, partial = excluded.partial, attempts = least(job.attempts, 1)
    where job.version < excluded.version
    returning story_id
)
insert into parse_cache (story_id, parser, parses)
select story_id, parser, parses from handed join given using (story_id)
on conflict (story_id) do update set parser = excluded.parser, parses = excluded.parses;

-- name: latest_articles
-- None, unless at least %(growth)s have come since the one that was the newest.
select key, left(title, %(characters)s) as title, left(text, %(characters)s) as text
from article
where language = %(language)s and not retracted and exists (
    select from article where language = %(language)s and key > %(newest)s order by key offset %(growth)s - 1
)
order by key desc limit %(limit)s;
