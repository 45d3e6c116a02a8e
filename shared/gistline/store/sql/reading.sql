-- Lists of stories, in their order. Each fills the {stories} of a statement that says what to read of them.

-- name: trending
select * from gistline_api.trending where %(language)s::text is null or language = %(language)s
limit %(limit)s offset %(offset)s

-- name: trending_folded
select * from gistline_api.trending_folded where %(language)s::text is null or language = %(language)s
limit %(limit)s offset %(offset)s

-- name: found
select * from gistline_api.find_stories(
    %(query)s, %(limit)s + %(offset)s, %(language)s, %(section)s, %(tag)s, %(entity)s, %(source)s, %(since)s, %(until)s,
    %(folded)s, %(exact)s, %(at)s, %(interests)s::text[]
) offset %(offset)s

-- name: given
select * from gistline_api.stories_at(%(ids)s::bigint[], %(at)s)

-- name: story
select * from gistline_api.story_at(
    coalesce((select story_id from gistline_api.redirects where old_id = %(id)s), %(id)s), %(at)s
)

-- name: scored
select
    s.id, s.language, s.summary, s.keywords, score_of(given.heat, %(newest)s) as score, given.heat,
    trend_of(s.id, s.first_seen, %(newest)s) as trend, s.source_count, s.first_seen, s.last_seen, s.version, s.updated_at,
    s.headline, s.confidence, s.saga_id, s.more_stories, s.routine, s.section, s.tags, s.entities
from unnest(%(ids)s::bigint[], %(heats)s::float8[]) given (id, heat) join gistline_api.stories s using (id)
order by given.heat desc, id

-- name: ids
select id from ({stories}) s;

-- name: contents
select story_id, to_json(articles)::text, chain::text from gistline_api.story_contents
where story_id = any(%(ids)s::bigint[]);

-- name: contents_at
-- An event is in the words of its first evidence, so it waits for that article.
select id,
    array_to_json(array(
        select a.id from gistline_api.articles a where story_id = given.id and published_at <= %(at)s
        order by published_at, key
    ))::text as articles,
    array_to_json(array(
        select to_jsonb(e) || jsonb_build_object('evidence', quotes)
        from gistline_api.events e join (
            select position, jsonb_agg(jsonb_build_object('article', article_id, 'sentence', sentence) order by rank) as quotes
            from gistline_api.evidence where story_id = given.id and published_at <= %(at)s
            group by position having min(rank) = 0
        ) known using (position)
        where story_id = given.id order by position
    ))::text as chain
from unnest(%(ids)s::bigint[]) given (id);

-- name: update_times
select id::text, updated_at from gistline_api.stories where id = any(%(ids)s::bigint[]);

-- name: one_snapshot
set transaction isolation level repeatable read;

-- name: holders
with held as (select story_id, counted_at from membership where article_key = any(%(keys)s::bigint[])),
newest as (select max(counted_at) as moment from held)
select s.id, newest.moment, case when s.last_seen > moment then heat_at(s.id, moment) else s.heat end as heat
from story s, newest
where s.id in (select story_id from held)
order by 3 desc, s.id;

-- name: latest
select max(last_seen) from (
    select last_seen from gistline_api.stories where %(language)s::text is null or language = %(language)s
    order by heat desc limit %(limit)s
) top
having max(last_seen) < now() - interval '3 days';

-- name: suggest
select * from gistline_api.suggest(%(query)s, 8, %(language)s);

-- name: related_searches
select suggestion from gistline_api.related_searches(%(query)s, 8, %(language)s);

-- name: changes
select
    position, kind, story_id::text as story, merged_into::text, changed_at, reason, saga_id::text as saga,
    former_saga_id::text as former_saga, split_into::text, split_from::text
from gistline_api.find_changes(
    %(after)s, %(limit)s, %(language)s, %(section)s, %(tag)s, %(entity)s, %(source)s, %(since)s, %(until)s, %(query)s
);

-- name: latest_position
select coalesce(max(position), 0) from gistline_api.changes;

-- name: languages
select language from gistline_api.languages order by language;
