-- name: forget
delete from related_story where story_id = any(%(ids)s::bigint[]);
delete from related_story where related_id = any(%(ids)s::bigint[]) and relation = 'translation'

-- name: largest
select story_id, published, (select meaning from story where id = story_id) as meaning
from unnest(%(pages)s::integer[]) as wanted (page), lateral (
    select story_id, published from story_sketch
    where language = %(language)s and page = wanted.page and version = %(version)s and size > 1
    order by size desc, story_id
    limit %(limit)s
) as found

-- name: largest_ids
select array(
    select story_id from unnest(%(pages)s::integer[]) as wanted (page), lateral (
        select story_id from story_sketch where language = %(language)s and page = wanted.page and size > 1
        order by size desc, story_id
        limit %(limit)s
    ) as found
)

-- name: add_links
-- Another language's clusterer may be deleting the related story just now.
insert into related_story (story_id, related_id, relation, similarity)
select link.*
from unnest(%(story_id)s::bigint[], %(related_id)s::bigint[], %(relation)s::text[], %(similarity)s::real[])
    as link (story_id, related_id, relation, similarity)
where related_id in (select id from story where id = any(%(related_id)s::bigint[]) for key share skip locked)
on conflict do nothing

-- name: sketched_languages
-- One step through the index for each language, however many stories there are.
with recursive found (language) as (
    select min(language) from story_sketch where size > 1
    union all
    select (select min(language) from story_sketch where size > 1 and language > found.language)
    from found where language is not null
)
select language from found where language is not null

-- name: first_articles
select coalesce(left(title, %(characters)s), '') as title, coalesce(left(text, %(characters)s), '') as text
from unnest(%(ids)s::bigint[]) with ordinality as wanted (id, place)
left join article on key = (
    select article_key from membership where story_id = wanted.id order by counted_at, article_key limit 1
)
order by place
