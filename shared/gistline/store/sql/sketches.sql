-- name: write
insert into story_sketch (story_id, cluster_id, page, size, outlet, published, kept_until, sketch, language, version)
select *, %(language)s, %(version)s from unnest(
    %(story_id)s::bigint[], %(cluster_id)s::bigint[], %(page)s::integer[], %(size)s::integer[], %(outlet)s::text[],
    %(published)s::float8[], %(kept_until)s::float8[], %(sketch)s::bytea[]
)
on conflict (story_id) do update
set cluster_id = excluded.cluster_id, page = excluded.page, size = excluded.size, outlet = excluded.outlet,
    published = excluded.published, kept_until = excluded.kept_until, sketch = excluded.sketch, version = excluded.version

-- name: move
update story_sketch set cluster_id = given.cluster_id
from unnest(%(stories)s::bigint[], %(clusters)s::bigint[]) as given (story_id, cluster_id)
where story_sketch.story_id = given.story_id and story_sketch.cluster_id <> given.cluster_id

-- name: open
declare sketches no scroll cursor for
select story_id, cluster_id, page, size, outlet, published, kept_until, sketch from story_sketch
where language = %(language)s and (outlet = '') = %(several)s and version = %(version)s and kept_until is not null
order by kept_until desc
limit %(limit)s

-- name: fetch
fetch 2000 from sketches

-- name: close
close sketches
