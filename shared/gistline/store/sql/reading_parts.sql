-- name: articles
select *, reprint_of is not null as reprint from gistline_api.articles
where story_id = %(id)s and published_at <= coalesce(%(at)s, timestamptz 'infinity')
order by case when %(latest_first)s then published_at end desc, published_at, key limit %(limit)s offset %(offset)s;

-- name: related
select related_id::text as id, relation, similarity, other.language, other.summary, other.first_seen
from gistline_api.related_stories, gistline_api.story_at(related_id, %(at)s) other
where story_id = %(id)s order by similarity desc, related_id limit %(limit)s;

-- name: event_order
-- An event that was erased or is yet to come leaves a gap among the positions, but none in the chain.
with placed as (
    select position, row_number() over (order by position) - 1 as place
    from gistline_api.events join gistline_api.evidence using (story_id, position)
    where story_id = %(id)s and rank = 0 and published_at <= coalesce(%(at)s, timestamptz 'infinity')
)
select one.place as earlier, other.place as later, support
from gistline_api.event_order join placed one on one.position = earlier join placed other on other.position = later
where story_id = %(id)s order by 1, 2;

-- name: history
select summary, written_at from gistline_api.summary_history
where story_id = %(id)s and written_at <= coalesce(%(at)s, timestamptz 'infinity') order by version desc limit %(limit)s;
