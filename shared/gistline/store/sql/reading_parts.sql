-- name: id
select id::text from ({stories}) s;

-- name: articles
select id, title, url, source, published_at, reprint_of is not null as reprint, tags, image, author, extra
from gistline_api.articles where story_id = %(id)s order by published_at, key limit %(limit)s offset %(offset)s;

-- name: related
select related_id::text as id, relation, similarity, language, summary, first_seen
from gistline_api.related_stories where story_id = %(id)s order by similarity desc, related_id limit 200;

-- name: event_order
-- An event that was erased leaves a gap among the positions, but none in the chain.
with placed as (
    select position, row_number() over (order by position) - 1 as place from gistline_api.events where story_id = %(id)s
)
select one.place as earlier, other.place as later, support
from gistline_api.event_order join placed one on one.position = earlier join placed other on other.position = later
where story_id = %(id)s order by 1, 2;

-- name: history
select summary, written_at from gistline_api.summary_history where story_id = %(id)s order by version desc limit 200;
