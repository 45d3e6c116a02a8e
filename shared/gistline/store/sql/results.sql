-- name: on_show
select story_id, summary, headline from result
where story_id = any(%(stories)s::bigint[]) and summary_method not in ('fallback', 'interim', 'unchecked', 'edited')
    and summary <> '';

-- name: hidden_events
select story_id, id, text, verb, reported_at from hidden_wording where story_id = any(%(stories)s::bigint[]);

-- name: save
-- The function keeps its plans, so they must suit tables that have grown since.
set local enable_seqscan = off;
select save_result(story_id, version, summary, keywords, chain, subject)
from unnest(%(story_id)s::bigint[], %(version)s::bigint[], %(result)s::jsonb[]) as given (story_id, version, result),
    jsonb_to_record(result) as parts (summary jsonb, keywords text[], chain jsonb, subject jsonb)
where version > (select erased_version from story where id = story_id);
update story set partial = not story.partial
from unnest(%(story_id)s::bigint[], %(version)s::bigint[], %(partial)s::boolean[]) as given (story_id, version, partial),
    lateral (
        select partial from job where story_id = given.story_id and stage = 'miner' and version = given.version offset 0
    ) as extracted
where id = given.story_id and story.partial <> (article_count > 1 and (given.partial or extracted.partial));

-- name: fallbacks
select id from story
where id in (
    select story_id from result
    where summary_method = 'fallback' and updated_at < now() - interval '2 seconds'
        and not exists (select from job where job.story_id = result.story_id)
    limit 1000
)
for no key update skip locked;

-- name: seconds_since_arrival
select date_part('epoch', now() - arrived_at) as seconds from article
where key = any(array(select max(article_key) from membership where story_id = any(%(stories)s::bigint[]) group by story_id));
